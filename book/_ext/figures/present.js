// Shows the figures of a page, or the figures and questions of a meeting, one to a screen.
// Each is moved into a dialog and back, not copied, so its listeners and state go with it.
var Presenter = (() => {
  const meeting = document.querySelector(".meeting");
  const home = meeting ?? Dom.one(document, "article", HTMLElement);
  const STEP = meeting ? ".agenda, figure, form.quick, .statement, .discussion" : "figure";
  /** @type {Record<string, number>} */
  const KEYS = {
    ArrowLeft: -1,
    ArrowUp: -1,
    PageUp: -1,
    ArrowRight: 1,
    ArrowDown: 1,
    PageDown: 1,
    " ": 1,
  };
  const TEXT_BOX = "input[type=text], textarea, select";
  const USES_ARROWS = `${TEXT_BOX}, input, [role=slider]`;
  const USES_SPACE = `${TEXT_BOX}, input:not([type=range]), button, summary`;

  // The agenda is a meeting's first slide, and has the page's title.
  const title = document.createElement("h2");
  title.className = "slide-title";
  title.textContent = home.querySelector("h1")?.firstChild?.textContent ?? "";
  meeting?.querySelector(".agenda")?.prepend(title);

  const dialog = Dom.fromTemplate("figure-controls", "dialog", HTMLDialogElement);
  home.append(dialog);
  const [screen, stage, number, place] = [".screen", ".stage", ".number", "#presenter-place"].map(
    (selector) => Dom.one(dialog, selector, HTMLElement),
  );
  const buttons = Object.fromEntries(
    [...dialog.querySelectorAll("button")].map((b) => [b.name, b]),
  );
  /** @param {string} name */
  const pressed = (name) => buttons[name].getAttribute("aria-pressed") === "true";
  /** @type {(name: string, on: boolean) => void} */
  const press = (name, on) => {
    buttons[name].setAttribute("aria-pressed", `${on}`);
    dialog.classList.toggle(`with-${name}`, on);
  };
  /** @type {Element[]} */
  let steps = [];
  let index = 0;
  /** @type {(() => void) | undefined} */
  let putBack; // undoes the showing of the current step
  /** @type {HTMLElement | undefined} */
  let opener; // the control that was pressed, and how far down the window it was
  let openerTop = 0;

  /**
   * With zoom on, `least` is the size at which text is 22 px high. What overflows can be scrolled.
   * @type {(size: number, least: number) => number}
   */
  const enlarged = (size, least) => (pressed("zoom") ? Math.max(1.3 * size, least) : size);
  /**
   * Finds the number of columns that lets the panels be largest.
   * @param {HTMLElement} box
   */
  const fitPanels = (box) => {
    const sizes = Dom.all(box, ":scope > svg", SVGSVGElement).map((svg) => svg.viewBox.baseVal);
    const GAP = 10; // in points, as in present.css
    const width = GAP + Math.max(...sizes.map((size) => size.width));
    const height = GAP + Math.max(...sizes.map((size) => size.height));
    const [best] = sizes
      .map((_, i) => {
        const [columns, rows] = [i + 1, Math.ceil(sizes.length / (i + 1))];
        const scale = Math.min(
          (box.offsetWidth - 1) / columns / width,
          (box.offsetHeight - 1) / rows / height,
        );
        // A layout with an incomplete last row is chosen only if it is much larger.
        return { columns, scale, merit: sizes.length % columns ? 0.8 * scale : scale };
      })
      .sort((a, b) => b.merit - a.merit);
    stage.style.setProperty("--columns", `${best.columns}`);
    stage.style.setProperty("--scale", `${enlarged(best.scale, 2.1)}`);
  };
  /**
   * Text wraps, so the largest font size that fits is found by bisection.
   * @type {(least: number, most: number, isWhole: () => boolean) => number}
   */
  const largestType = (least, most, isWhole) => {
    let [fits, overflows] = [least, most];
    while (overflows - fits > 1) {
      const size = (fits + overflows) / 2;
      stage.style.setProperty("--type", `${size}px`);
      if (isWhole()) fits = size;
      else overflows = size;
    }
    return fits;
  };
  /** @param {HTMLElement} box */
  const fitTable = (box) => {
    const table = Dom.one(box, "table", HTMLElement);
    const isWhole = () =>
      table.offsetWidth < box.offsetWidth && table.offsetHeight < box.offsetHeight;
    stage.style.setProperty("--type", `${enlarged(largestType(12, 64, isWhole), 22)}px`);
  };
  /** An exercise that would need small type takes two columns, if they allow larger type. */
  const fitText = () => {
    const usual = Number.parseFloat(getComputedStyle(stage).fontSize);
    const isWhole = () =>
      stage.scrollHeight <= stage.clientHeight &&
      [...stage.querySelectorAll(".equation, .equation > *")].every(
        (part) => part.scrollWidth <= part.clientWidth + 1,
      );
    /** @param {number} columns */
    const typeWith = (columns) => {
      stage.style.setProperty("--columns", `${columns}`);
      return largestType(Math.max(17, 0.7 * usual), 1.3 * usual, isWhole);
    };
    const single = typeWith(1);
    const double = single < 0.9 * usual ? typeWith(2) : 0;
    stage.style.setProperty("--columns", double > single ? "2" : "1");
    stage.style.setProperty("--type", `${Math.max(single, double)}px`);
  };
  const drawing = () =>
    Dom.all(stage, ":scope > figure :is(.panels, .pst-scrollable-table-container)", HTMLElement).at(
      0,
    );
  const fit = () => {
    const box = drawing();
    if (box) (box.matches(".panels") ? fitPanels : fitTable)(box);
    else fitText();
    box?.dispatchEvent(new Event("scroll")); // so that scroll-focus.js updates its arrows
  };
  const fitAndCentre = () => {
    fit();
    const box = stage.querySelector(".panels:has(> :only-child)");
    box?.scrollTo(
      (box.scrollWidth - box.clientWidth) / 2,
      (box.scrollHeight - box.clientHeight) / 2,
    );
  };
  // Fitting inside the callback would resize what other observers watch, which is an error.
  const resizes = new ResizeObserver(() => requestAnimationFrame(fit));

  /**
   * Closes a fold, so that the audience cannot read it. Returns the function that undoes this.
   * @param {HTMLDetailsElement} fold
   */
  const closeFold = (fold) => {
    const { open } = fold;
    fold.open = false;
    return () => Object.assign(fold, { open });
  };

  /** @param {number} wanted */
  const show = (wanted) => {
    if (!steps[wanted]) return;
    const onButton = Object.values(buttons).find((button) => button === document.activeElement);
    putBack?.();
    index = wanted;
    const step = steps[index];
    const marker = new Comment();
    step.replaceWith(marker);
    stage.append(step);
    stage.scrollTo(0, 0);
    const undo = [
      ...[...stage.querySelectorAll("details")].map(closeFold),
      ...Dom.all(stage, "form[data-question]", HTMLFormElement).map(Questions.conceal),
    ];
    const box = drawing();
    resizes.observe(box ?? stage, { box: "border-box" }); // its scroll bars come and go as it is fitted
    putBack = () => {
      resizes.disconnect();
      for (const reveal of undo) reveal();
      marker.replaceWith(step);
    };

    press("caption", false);
    // A phone's page already shows a figure as large as fits, so there it opens enlarged.
    // An explorable figure does not, because its controls would change parts that are out of sight.
    press(
      "zoom",
      matchMedia("(max-width: 600px), (max-height: 500px)").matches && !step.matches(".explore"),
    );
    history.replaceState({ ...history.state, slide: (index + 1) % steps.length && index }, "");
    buttons.caption.hidden = buttons.zoom.hidden = !box;
    buttons.previous.setAttribute("aria-disabled", `${index === 0}`);
    buttons.next.setAttribute("aria-disabled", `${index === steps.length - 1}`);
    number.textContent =
      step.querySelector(":scope > figcaption .caption-number")?.textContent ?? "";
    place.textContent = `${index + 1} / ${steps.length}`;
    if (!onButton || onButton.hidden) stage.focus();
    fitAndCentre();
  };

  const returnToOpener = () => {
    if (dialog.open || !opener) return;
    opener.focus({ preventScroll: true });
    // If the phone was rotated meanwhile, the old place may be below the window.
    const top = Math.min(openerTop, innerHeight - 1);
    scrollBy({ top: opener.getBoundingClientRect().top - top, behavior: "instant" });
  };
  const finish = ({ stay = true } = {}) => {
    if (!putBack) return;
    putBack();
    putBack = undefined;
    dialog.close();
    const leaving = document.fullscreenElement && document.exitFullscreen();
    returnToOpener();
    if (!stay) return;
    // The page cannot take focus until full screen has ended, and is resized after that.
    leaving?.then(returnToOpener, () => {});
    addEventListener("resize", returnToOpener, { signal: AbortSignal.timeout(1000) });
  };

  /** @param {HTMLElement} button */
  const open = (button) => {
    if (dialog.open) return;
    const folded = button.closest("details.solution")
      ? "details:not([open], .solution)"
      : "details:not([open])";
    steps = [...home.querySelectorAll(STEP)].filter(
      (step) => !step.parentElement?.closest(`${STEP}, ${folded}, [popover]`),
    );
    if (!steps.length) return;
    opener = button;
    openerTop = button.getBoundingClientRect().top;
    dialog.showModal();
    // A meeting's own button resumes at the slide shown last, or restarts after the final one.
    const own = steps.findIndex((step) => step.contains(button));
    show(own < 0 ? Math.min(history.state?.slide ?? 0, steps.length - 1) : own);
    // A dialog may not go full screen itself. If this is refused, it still fills the window.
    screen.requestFullscreen?.().catch(() => {});
  };

  const actions = {
    caption: () => {
      press("caption", !pressed("caption"));
      stage.querySelector("figcaption")?.scrollIntoView({ block: "nearest" });
    },
    zoom: () => {
      press("zoom", !pressed("zoom"));
      fitAndCentre();
    },
    previous: () => show(index - 1),
    next: () => show(index + 1),
    close: () => finish(),
  };
  for (const [name, action] of Object.entries(actions))
    buttons[name].addEventListener("click", action);

  /** @type {(element: Element, key: string) => boolean} */
  const usesKey = (element, key) => {
    if (key === " ") return element.matches(USES_SPACE);
    if (!key.startsWith("Arrow") || !stage.contains(element)) return false;
    if (element.matches(USES_ARROWS)) return true;
    return /Left|Right/.test(key)
      ? element.scrollWidth > element.clientWidth
      : element.scrollHeight > element.clientHeight;
  };
  /** @param {KeyboardEvent} event */
  const isOurs = ({ target, isComposing, altKey, ctrlKey, metaKey }) =>
    dialog.open &&
    !(isComposing || altKey || ctrlKey || metaKey) &&
    target instanceof Element &&
    (target.closest("dialog") ?? dialog) === dialog;

  // A control that was reached with Tab keeps its keys. One that was clicked, dragged or
  // tapped gives them back, unless it is for typing.
  let pointing = false;
  const takeKeysBack = () => {
    const held = document.activeElement;
    if (!dialog.open || !pointing || !held?.matches(`${USES_ARROWS}, ${USES_SPACE}`)) return;
    if (!held.matches(`${TEXT_BOX}, [popover] *`)) stage.focus({ preventScroll: true });
  };
  dialog.addEventListener("pointerdown", () => (pointing = true), true);
  dialog.addEventListener("pointerup", takeKeysBack);
  dialog.addEventListener("click", takeKeysBack);
  // After a right answer there is nothing more to type.
  stage.addEventListener("submit", ({ target }) => {
    if (Dom.closest(target, "[data-verdict=right]", Element)) stage.focus({ preventScroll: true });
  });
  dialog.addEventListener("focusin", ({ target }) =>
    dialog.classList.toggle("in-control", !!Dom.closest(target, USES_ARROWS, Element)),
  );

  // This runs before the slide's controls, so that no control can keep Page Up or Page Down.
  addEventListener(
    "keydown",
    (event) => {
      pointing = false;
      const { key, target, shiftKey } = event;
      if (!isOurs(event) || !KEYS[key] || usesKey(/** @type {Element} */ (target), key)) return;
      event.preventDefault();
      event.stopPropagation();
      show(index + (key === " " && shiftKey ? -1 : KEYS[key]));
    },
    true,
  );
  // These two listen on the window, so that they run after the listeners of the slide's controls.
  addEventListener("keydown", (event) => event.key === "Escape" && isOurs(event) && finish());
  addEventListener("click", (event) => {
    const followed =
      !event.defaultPrevented && Dom.closest(event.target, ".presenter a[href]", Element);
    if (followed) finish({ stay: false });
  });

  // In full screen the browser handles Escape itself: it leaves full screen, and sends no key event.
  screen.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) finish();
    else if (!dialog.open) document.exitFullscreen(); // closed before the request was granted
  });
  dialog.addEventListener("close", () => dialog.open || finish());
  addEventListener("beforeprint", () => finish());
  stage.addEventListener(
    "toggle",
    ({ target }) => {
      if (target instanceof HTMLDetailsElement && target.open)
        target.scrollIntoView({ block: "nearest" });
    },
    true,
  );

  return { open };
})();
