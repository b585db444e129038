// Shows HTML made in Python, and reports what the user does to elements that carry data-action.

const TYPING = "input:not([type=checkbox], [type=radio], [type=range]), textarea";
const CONTROLS = "input, select, textarea";
const CHANGE_PAUSE_MS = 120;

function fieldsIn(scope) {
  const fields = {};
  for (const control of scope.querySelectorAll(":is(input, select, textarea)[name]")) {
    if (control.type === "checkbox") fields[control.name] = control.checked ? "on" : "";
    else if (control.type !== "radio" || control.checked) fields[control.name] = control.value;
  }
  return fields;
}

// Edits the page to match, leaving alone what is the same: focus, half-typed text and a dragged slider survive.
function patch(old, fresh) {
  const olds = [...old.childNodes];
  const news = [...fresh.childNodes];
  news.forEach((node, index) => {
    const twin = olds[index];
    if (!twin) old.append(node);
    else if (twin.isEqualNode(node)) return;
    else if (canBecome(twin, node)) become(twin, node);
    else twin.replaceWith(node);
  });
  olds.slice(news.length).forEach((node) => node.remove());
}

function canBecome(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.nodeType !== Node.ELEMENT_NODE || old.nodeName === "svg") return false;
  return ["name", "data-id"].every((key) => old.getAttribute(key) === fresh.getAttribute(key));
}

function become(old, fresh) {
  const isControl = old.matches(CONTROLS);
  const inUse = old === document.activeElement && old.matches("input, textarea");
  const { value, checked } = fresh;
  const userOpens = (name) => name === "open" && old.nodeName === "DETAILS";
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !userOpens(name)) old.removeAttribute(name);
  }
  for (const attribute of fresh.attributes) {
    if (!userOpens(attribute.name)) old.setAttribute(attribute.name, attribute.value);
  }
  patch(old, fresh);
  if (isControl && !inUse) old.value = value;
  if (old.matches("[type=checkbox], [type=radio]")) old.checked = checked;
}

function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function render({ model, el }) {
  const error = Object.assign(document.createElement("div"), { className: "note red" });
  const body = document.createElement("div");
  error.setAttribute("role", "alert");
  el.classList.add("pe", "pe-view", "tex2jax_ignore", "mathjax_ignore");
  el.append(error, body);
  el.tabIndex = -1;

  const draw = () => {
    const hadFocus = el.contains(document.activeElement);
    const fresh = document.createElement("template");
    fresh.innerHTML = model.get("html");
    patch(body, fresh.content);
    error.textContent = model.get("error");
    error.hidden = !model.get("error");
    el.classList.toggle("pe-blank", error.hidden && !model.get("html").trim());
    if (hadFocus && !el.contains(document.activeElement)) el.focus({ preventScroll: true });
  };
  const send = (source, value = source.dataset.value ?? "") =>
    model.send({ action: source.dataset.action, value, fields: fieldsIn(source.closest("form") ?? body) });

  // A change is sent at once, then at most once a pause, and the last one is never lost.
  let pause = null;
  let waiting = null;
  const sendChange = (control) => {
    if (pause && waiting && waiting !== control) sendValue(waiting);
    waiting = pause ? control : null;
    if (pause) return;
    sendValue(control);
    pause = setTimeout(() => {
      pause = null;
      if (waiting) sendChange(waiting);
    }, CHANGE_PAUSE_MS);
  };
  const sendValue = (control) => send(control, control.type === "checkbox" && !control.checked ? "" : control.value);

  el.addEventListener("click", (event) => {
    const source = event.target.closest("[data-action]");
    if (!source || source.matches(`form, ${CONTROLS}`) || source.disabled) return;
    event.preventDefault();
    send(source);
  });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target.dataset.action) send(event.target);
  });
  el.addEventListener("input", (event) => event.target.dataset.action && sendChange(event.target));
  el.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // JupyterLab would swallow Enter in a text box, and its one-letter shortcuts cut and delete cells.
    event.stopPropagation();
    if (event.target.matches(`${TYPING}, select`)) return;
    const button = body.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
    if (button) {
      event.preventDefault();
      if (!event.repeat) button.click();
    } else if (event.key === "Enter" && event.target.matches(":is(tr, span)[data-action]")) send(event.target);
  });
  // The same for the shortcuts with a modifier, so that Ctrl+Z in a text box undoes typing.
  el.dataset.lmSuppressShortcuts = "true";

  model.on("change:html", draw);
  model.on("change:error", draw);
  model.on("msg:custom", (message, buffers) => {
    if (message.download) download(message.download, buffers[0]);
    if (message.reveal) (body.querySelector(message.reveal) ?? el).scrollIntoView({ behavior: "smooth", block: "nearest" });
    if (message.reset) body.querySelectorAll("form").forEach((form) => form.reset());
  });
  draw();
}

export default { render };
