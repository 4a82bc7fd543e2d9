// Lets the reader move the targets of a figure. It fits nothing: each curve is linear
// in the targets, and prmlbook worked out its matrices. This runs after explore.js.
for (const root of document.querySelectorAll(".explorable:not(.movable)")) {
  const source = root.querySelector("script.drag");
  if (!source) continue;
  const panels = [...root.querySelectorAll(".panels > svg")];
  let data; // parsed on first use, to keep the page quick to open
  let t;
  let draws = 0;

  const load = () => {
    data ??= JSON.parse(source.textContent);
    t ??= [...data.targets];
  };
  const dot = (u, v) => u.reduce((sum, value, i) => sum + value * v[i], 0);
  const apply = (map) => {
    const [basis, weights, offset] = data.maps[map].map((i) => data.tables[i]);
    const amounts = weights.map((row, i) => dot(row, t) + offset[i]);
    return basis.map((row) => dot(row, amounts));
  };

  const redraw = () => {
    load();
    const { shapes, readouts } = data.frames[root.dataset.frame];
    shapes.forEach(({ panel, x, edges }, place) => {
      const [a, b, c, d] = data.scales[panel];
      const across = data.tables[x].map((value) => (a * value + b).toFixed(4));
      const down = (y) => (c * y + d).toFixed(4);
      const mark = root.querySelector(`[data-follows="${place}"]`);
      if (edges.length) {
        const [out, back = []] = edges.map((map) =>
          apply(map).map((y, i) => `${across[i]} ${down(y)}`),
        );
        const outline = [...out, ...back.reverse()].join("L");
        mark.querySelector("path").setAttribute("d", `M${outline}`);
        return;
      }
      const rings = mark.querySelectorAll("use");
      panels[panel].querySelectorAll(".handle").forEach((handle, n) => {
        rings[n].setAttribute("y", down(t[n]));
        handle.setAttribute("transform", `translate(${across[n]} ${down(t[n])})`);
        handle.setAttribute("aria-valuenow", t[n].toFixed(data.decimals));
      });
    });
    root.querySelectorAll(".readouts b").forEach((value, i) => {
      if (!readouts[i]) return;
      const [map, decimals] = readouts[i];
      const misses = apply(map);
      const text = Math.sqrt(dot(misses, misses) / misses.length).toFixed(decimals);
      if (value.textContent !== text) value.textContent = text; // or it is read again
    });
  };
  const moveAll = (targets) => {
    t = targets.map((value) => Math.min(data.high, Math.max(data.low, value)));
    redraw();
  };

  const attach = (handle, n, panel) => {
    const move = (to) => moveAll(t.map((value, i) => (i === n ? to : value)));
    const heightOf = (event) => {
      const [, , c, d] = data.scales[panel];
      const toDrawing = panels[panel].getScreenCTM().inverse();
      const { y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toDrawing);
      return (y - d) / c;
    };
    let grip; // how far the point is from the pointer, so that it does not jump

    handle.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      load();
      grip = t[n] - heightOf(event);
      handle.setPointerCapture(event.pointerId);
      handle.focus({ preventScroll: true, focusVisible: false });
      event.preventDefault(); // or a drag selects text
    });
    handle.addEventListener("pointermove", (event) => {
      if (handle.hasPointerCapture(event.pointerId)) move(heightOf(event) + grip);
    });
    // Safari ignores touch-action inside a drawing, and would scroll the page.
    const hold = (event) => event.cancelable && event.preventDefault();
    handle.addEventListener("touchstart", hold, { passive: false });
    handle.addEventListener("keydown", (event) => {
      const steps = {
        ArrowUp: 1,
        ArrowRight: 1,
        ArrowDown: -1,
        ArrowLeft: -1,
        PageUp: 5,
        PageDown: -5,
        Home: -Infinity,
        End: Infinity,
      }[event.key];
      if (!steps || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      load();
      move(t[n] + steps * data.step);
    });
  };

  root.classList.add("movable");
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the keys
  root.addEventListener("input", redraw); // a slider has put in another frame
  root.querySelector(".fresh")?.addEventListener("click", () => {
    load();
    moveAll(data.fresh[draws++ % data.fresh.length]);
  });
  root.querySelector(".reset").addEventListener("click", () => {
    load();
    moveAll(data.targets);
  });
  panels.forEach((svg, panel) => {
    svg.querySelectorAll(".handle").forEach((handle, n) => {
      attach(handle, n, panel);
    });
  });
}
