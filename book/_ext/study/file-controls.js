// Saves the progress to a file, loads one, and clears. record-file.html has the controls.
for (const root of Dom.all(document, ".progress-file", HTMLElement)) {
  const words = Dom.words("file-words");
  const status = Dom.one(root, "[role=status]", HTMLElement);
  const dialog = Dom.one(root, "dialog", HTMLDialogElement);
  const input = Dom.one(root, "input", HTMLInputElement);
  /** @param {string} action */
  const button = (action) => Dom.one(root, `[data-action=${action}]`, HTMLButtonElement);
  /** @param {string} text */
  const say = (text) => status.replaceChildren(text);

  const save = () => {
    const file = new Blob([ProgressFile.write(Progress.everything())], {
      type: "application/json",
    });
    const download = `prmlbook-progress-${Progress.today()}.json`;
    Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(file),
      download,
    }).click();
    say(words.saved.replace("{name}", download));
  };
  for (const action of ["export", "export-first"]) button(action).addEventListener("click", save);

  /** Returns what to tell the reader. @param {File} file */
  const load = async (file) => {
    if (file.size > ProgressFile.MEGABYTES * 1e6)
      return words.large.replace("{limit}", `${ProgressFile.MEGABYTES}`);
    const records = await file.text().then(ProgressFile.read, () => "unread");
    if (typeof records === "string") return words[records];
    const { fault, changed } = Progress.mergeIn(records);
    if (!changed) return words[fault || "same"];
    return root.querySelector(".copies details") ? `${words.loaded} ${words.copies}` : words.loaded;
  };
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    say("");
    say(await load(file));
    input.value = ""; // or choosing the same file again would send no event
  });

  button("clear").addEventListener("click", () => dialog.showModal());
  Dom.one(dialog, "[value=clear]", HTMLButtonElement).addEventListener("click", () =>
    say(words[Progress.clear() || "cleared"]),
  );

  navigator.storage?.persisted?.().then((kept) => {
    button("keep").hidden = kept;
  });
  button("keep").addEventListener("click", async () =>
    say((await navigator.storage.persist().catch(() => false)) ? words.kept : words.refused),
  );

  /**
   * Shows a piece of code that is not the one in its lab.
   * @type {(key: string, copy: Draft) => HTMLElement}
   */
  const offerCopy = (key, copy) => {
    const fold = Dom.fromTemplate("code-copy", "details", HTMLDetailsElement);
    const date = new Date(copy.at).toLocaleString(document.documentElement.lang);
    Dom.one(fold, "summary span", HTMLElement).textContent = `${key}, ${date}`;
    Dom.one(fold, "pre", HTMLElement).textContent = copy.entry;
    for (const choice of Dom.all(fold, "button", HTMLButtonElement)) {
      choice.addEventListener("click", () => {
        const fault = Progress.update(key, ({ drafts }, at) => {
          const others = drafts.filter(({ entry }) => entry !== copy.entry);
          return { drafts: choice.value === "use" ? [{ ...copy, at }, ...others] : others };
        });
        say(fault && words[fault]);
        status.tabIndex = -1;
        status.focus();
      });
    }
    return fold;
  };
  const showCopies = () => {
    const copies = [...Progress.all()].flatMap(([key, { drafts }]) =>
      drafts.slice(1).map((copy) => offerCopy(key, copy)),
    );
    Dom.one(root, ".copies", HTMLElement).replaceChildren(...copies);
  };
  Progress.watch(showCopies);
  showCopies();

  if (Progress.separate) {
    for (const control of Dom.all(root, ":scope > .button-row", HTMLElement)) control.hidden = true;
    say(document.querySelector(".separate")?.textContent ?? "");
  }
}
