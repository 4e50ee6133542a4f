// Brings templates/desk.html to life. The server draws everything; this opens panels, keeps typed text and sends actions.
//
//   data-opens="ID"   shows or hides the element with data-panel="ID"
//   data-do="ACTION"  on a button or a form, sends that action with the nearest data-story and data-part

const DOUBLE_CLICK_MS = 700;
const DOUBLE_CLICK_PIXELS = 8;
const PATIENCE_MS = 15000;
const desks = new WeakMap();

export default function ({ parentElement, data, setTriggerValue }) {
  if (desks.get(parentElement)?.run !== data.run) {
    desks.get(parentElement)?.root.remove();
    desks.set(parentElement, new Desk(parentElement, data.run));
  }
  desks.get(parentElement).update(data, setTriggerValue);
}

class Desk {
  constructor(parent, run) {
    this.run = run;
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "cr-desk";
    // The tab keeps this, so it outlasts a reload. Panels' ids come from stories' ids, never from their places.
    this.state = { open: {}, typed: {}, pending: null, ...load(run) };

    this.root.addEventListener("click", (event) => this.onClick(event));
    this.root.addEventListener("keydown", (event) => this.onKey(event));
    this.root.addEventListener("input", (event) => this.onInput(event.target));
    this.root.addEventListener("submit", (event) => this.onSubmit(event));
  }

  update(data, setTriggerValue) {
    this.version = data.version;
    this.trigger = setTriggerValue;
    const answered = data.answer?.id === this.state.pending?.id ? this.state.pending : null;
    if (answered) {
      this.state.pending = null;
      if (!data.answer.problem) this.discard(answered.panel);
    }
    if (data.html !== this.html) this.draw(data.html);
    this.showState();
    if (answered) this.showProblem(data.answer.problem, answered);
  }

  draw(html) {
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const name = focused && nameOf(focused);
    const wasPreview = Boolean(this.root.querySelector("iframe"));
    this.html = html;
    this.root.innerHTML = html;
    this.showState();
    for (const form of this.all("form")) {
      for (const [field, value] of Object.entries(this.state.typed[form.dataset.panel] ?? {})) {
        if (form.elements[field]) form.elements[field].value = value;
      }
    }

    const again = focused && this.all("button, input, textarea, select").find((other) => nameOf(other) === name);
    again?.focus({ preventScroll: true });
    if (again && focused.selectionStart != null) again.setSelectionRange(focused.selectionStart, focused.selectionEnd);

    const preview = this.root.querySelector("iframe");
    preview?.addEventListener("load", () => fitMail(preview));
    if (Boolean(preview) !== wasPreview) this.root.scrollIntoView();
  }

  showState() {
    for (const panel of this.all("[data-panel]:not(.cr-always)")) panel.hidden = !this.state.open[panel.dataset.panel];
    for (const opener of this.all("[data-opens]")) opener.ariaExpanded = Boolean(this.state.open[opener.dataset.opens]);
    this.root.ariaBusy = this.isWaiting();
    save(this.run, this.state);
  }

  // A refusal stands in the form that it is about. If that form has gone, what was typed is shown back.
  showProblem(problem, action) {
    for (const old of this.all("[role=alert]")) old.remove();
    if (!problem) return;
    const form = this.all("form").find((other) => other.dataset.panel === action.panel && other.offsetParent);
    const typed = form ? [] : Object.values(this.state.typed[action.panel] ?? {});
    const alert = document.createElement("p");
    alert.className = "cr-refusal";
    alert.role = "alert";
    alert.textContent = [problem, ...typed].join("\n");
    (form ?? this.root.querySelector(".cr-bar")).append(alert);
    alert.scrollIntoView({ block: "nearest" });
  }

  onClick(event) {
    const control = event.target.closest("button, [data-opens]");
    if (!control) return;
    const { opens, scrollsTo } = control.dataset;
    if (control.type === "submit") {
      if (this.isSecondClick(event, control)) event.preventDefault();
    } else if (control.dataset.do) {
      if (!this.isSecondClick(event, control)) this.send(control);
    } else if (opens) {
      const isSelectingText = control.matches(".cr-mark") && !getSelection().isCollapsed && event.isTrusted;
      if (!isSelectingText) this.setOpen(opens, !this.state.open[opens]);
    } else if (scrollsTo) {
      document.querySelector(scrollsTo)?.scrollIntoView({ block: "center", behavior: "smooth" });
    } else if (control.matches(".cr-next")) {
      this.openNextDoubt();
    } else if (control.matches(".cr-cancel")) {
      this.discard(control.form.dataset.panel);
      this.showState();
    }
  }

  // After a drop, the next story's button is under the pointer, and the second half of a double click would hit it.
  isSecondClick(event, control) {
    const last = this.lastClick;
    this.lastClick = event;
    const isByKey = event.detail === 0;
    if (isByKey || control.dataset.do === "undo") return false;
    if (event.detail > 1) return true;
    if (!last) return false;
    const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    return event.timeStamp - last.timeStamp < DOUBLE_CLICK_MS && distance < DOUBLE_CLICK_PIXELS;
  }

  onKey(event) {
    if (event.target.matches(".cr-mark") && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      event.target.click();
    } else if (event.key === "Escape") {
      this.closeCards();
      this.showState();
    }
  }

  onInput(field) {
    const typed = (this.state.typed[field.form.dataset.panel] ??= {});
    typed[field.name] = field.value;
    save(this.run, this.state);
  }

  onSubmit(event) {
    event.preventDefault();
    this.send(event.target, Object.fromEntries(new FormData(event.target)));
  }

  send(control, fields = {}) {
    if (this.isWaiting()) return;
    const id = `${Date.now()}-${Math.random()}`;
    const story = control.closest("[data-story]")?.dataset.story ?? "";
    const part = control.closest("[data-part]")?.dataset.part ?? "";
    const panel = control.closest("form, .cr-card")?.dataset.panel;
    this.state.pending = { id, panel, since: Date.now() };
    this.showState();
    setTimeout(() => this.root.isConnected && this.showState(), PATIENCE_MS);
    this.trigger("action", { id, do: control.dataset.do, version: this.version, story, part, fields });
  }

  isWaiting() {
    const since = this.state.pending?.since;
    return since > performance.timeOrigin && Date.now() - since < PATIENCE_MS;  // No answer outlasts a reload.
  }

  setOpen(id, isOpen) {
    const panel = this.panel(id);
    if (panel.matches(".cr-card")) this.closeCards();
    this.state.open[id] = isOpen;
    this.showState();
    if (!isOpen) return;
    if (panel.matches("form")) panel.querySelector("input, textarea").focus({ preventScroll: true });
    panel.scrollIntoView({ block: "nearest" });
  }

  // One in which a fix is being typed stays open.
  closeCards() {
    for (const card of this.all(".cr-card:not(:has(form:not([hidden])))")) delete this.state.open[card.dataset.panel];
  }

  openNextDoubt() {
    const doubts = this.all(".cr-doubt");
    const current = doubts.findLastIndex((doubt) => this.state.open[doubt.dataset.opens]);
    const next = doubts[(current + 1) % doubts.length];
    this.setOpen(next.dataset.opens, true);
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "center" });
  }

  // Close a panel, and forget what was typed in it.
  discard(id) {
    const panel = this.panel(id);
    if (panel?.matches("form")) panel.reset();
    panel?.querySelector("[role=alert]")?.remove();
    delete this.state.open[id];
    delete this.state.typed[id];
  }

  panel(id) {
    return this.all("[data-panel]").find((panel) => panel.dataset.panel === id);
  }

  all(selector) {
    return [...this.root.querySelectorAll(selector)];
  }
}

// What tells a control from all others, in this drawing and in the next.
function nameOf(control) {
  const owner = control.closest("[data-panel]")?.dataset.panel ?? control.closest("[data-story]")?.dataset.story;
  return `${owner} ${control.name} ${control.dataset.do} ${control.dataset.opens} ${control.className}`;
}

// The frame runs no script, so it is sized from outside, and its links are sent to a new tab.
function fitMail(frame) {
  const page = frame.contentDocument;
  for (const link of page.links) Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  const fit = () => (frame.style.height = `${page.documentElement.offsetHeight}px`);
  new ResizeObserver(fit).observe(page.documentElement);
}

// A browser may refuse storage. Typed text then lasts until the page is reloaded.
function load(run) {
  try {
    return JSON.parse(sessionStorage.getItem(`crewroom-desk-${run}`));
  } catch {
    return null;
  }
}

function save(run, state) {
  try {
    sessionStorage.setItem(`crewroom-desk-${run}`, JSON.stringify(state));
  } catch {}
}
