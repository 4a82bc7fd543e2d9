// Shows the frame of an explorable figure that its sliders select. It computes
// nothing: prmlbook drew every frame and formatted every value.
for (const root of document.querySelectorAll(".explorable:not(.live)")) {
  const inputs = [...root.querySelectorAll("input")];
  let data; // parsed on first use, to keep the page quick to open

  const update = () => {
    data ??= JSON.parse(root.querySelector("script").textContent);
    let index = 0;
    inputs.forEach((input, i) => {
      index = index * data.values[i].length + input.valueAsNumber;
      input.nextElementSibling.textContent = data.values[i][input.valueAsNumber];
    });
    root.dataset.frame = index;
    const [panels, readouts] = data.frames[index];
    root.querySelectorAll(".panels > svg").forEach((svg, i) => {
      const drawing = svg.querySelector(".drawing") ?? svg; // leave any handles be
      drawing.innerHTML = panels[i].map((piece) => data.pieces[piece]).join("");
    });
    root.querySelectorAll(".readouts b").forEach((value, i) => {
      value.textContent = readouts[i];
    });
    announce();
  };
  const announce = () => {
    for (const input of inputs) {
      input.setAttribute("aria-valuetext", input.nextElementSibling.textContent);
    }
  };

  root.classList.add("live");
  root.addEventListener("input", update);
  for (const input of inputs) {
    input.disabled = false;
    input.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys
  }
  announce();
}
