// Sends files to the kernel in pieces, each after the last was received: one large message would close the socket.

const PIECE_BYTES = 1 << 20;
const ANSWER_WITHIN_MS = 120_000;

async function filesUnder(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return files;
    for (const inner of entries) if (!inner.name.startsWith(".")) files.push(...(await filesUnder(inner)));
  }
}

async function droppedFiles(transfer) {
  // Both lists are emptied when the event ends, so they are copied before the first wait.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const lists = await Promise.all(dropped.map(([entry, file]) => (entry?.isDirectory ? filesUnder(entry) : [file])));
  return lists.flat();
}

function render({ model, el }) {
  el.classList.add("pe", "tex2jax_ignore", "mathjax_ignore");
  el.dataset.lmSuppressShortcuts = "true";
  el.innerHTML = `<button class="drop" type="button"><b></b><span class="muted"></span><progress hidden></progress></button>
    <input type="file" multiple hidden><div role="alert"></div>`;
  const [zone, title, hint, bar, picker, problems] = el.querySelectorAll("button, b, span, progress, input, div");
  const rest = () => {
    title.textContent = model.get("label");
    hint.textContent = model.get("hint");
    bar.hidden = true;
  };
  const complain = (text) =>
    problems.append(Object.assign(document.createElement("div"), { className: "note red", textContent: text }));

  const awaited = new Map();
  model.on("msg:custom", (answer) => awaited.get(answer.upload)?.(answer));
  const ask = (message, buffers) =>
    new Promise((resolve, reject) => {
      const silence = new Error("the kernel did not answer. Run the notebook's cells again, then drop it again.");
      const timer = setTimeout(reject, ANSWER_WITHIN_MS, silence);
      awaited.set(message.upload, (answer) => {
        clearTimeout(timer);
        awaited.delete(message.upload);
        if (answer.error) reject(new Error(answer.error));
        else resolve();
      });
      model.send(message, undefined, buffers);
    });

  async function sendFile(file) {
    const limit = model.get("limit_mb");
    if (file.size > limit * 1e6) throw new Error(`it is larger than the limit of ${limit} MB. Split or shrink it.`);
    const upload = Math.random().toString(36);
    let at = 0;
    do {
      const piece = await file.slice(at, at + PIECE_BYTES).arrayBuffer();
      at += PIECE_BYTES;
      await ask({ upload, name: file.name, last: at >= file.size }, [piece]);
      bar.value += piece.byteLength;
    } while (at < file.size);
  }

  async function sendAll(files) {
    if (!files.length) return;
    problems.replaceChildren();
    Object.assign(bar, { hidden: false, value: 0, max: files.reduce((sum, file) => sum + file.size, 1) });
    for (const [index, file] of files.entries()) {
      title.textContent = `Receiving ${index + 1} of ${files.length}`;
      hint.textContent = file.name;
      await sendFile(file).catch((error) => complain(`${file.name}: ${error.message}`));
    }
    await ask({ upload: Math.random().toString(36), done: true }, []).catch((error) => complain(error.message));
    rest();
  }

  let queue = Promise.resolve();
  const enqueue = (files) => {
    queue = queue.then(async () => sendAll(await files)).catch((error) => complain(error.message));
  };
  // JupyterLab would otherwise take the drop for itself.
  for (const type of ["dragenter", "dragover", "dragleave", "drop"]) {
    zone.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
      zone.classList.toggle("over", type === "dragenter" || type === "dragover");
      if (type === "drop") enqueue(droppedFiles(event.dataTransfer));
    });
  }
  zone.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    enqueue([...picker.files]);
    picker.value = "";
  });
  rest();
}

export default { render };
