// What Streamlit has no setting for. The page may load this more than once.
if (!window.crewroomIsListening) {
  window.crewroomIsListening = true;

  // A page that Back has brought out of the browser's memory may be from before a logout.
  window.addEventListener("pageshow", (event) => { if (event.persisted) location.reload(); });

  // The first click of a double click can put another button under the pointer, so the second must remove nothing.
  // A button that removes something has "remove" in its key.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest('[class*="st-key-"][class*="remove"] button')) {
      event.stopPropagation();
    }
  }, true);

  // Streamlit keeps a chat at its very end, or wherever one has scrolled to. What is new starts at the anchor.
  let shown = "";
  let height = 0;
  let ticksToHold = 0;
  let isReaderInCharge = false;
  for (const input of ["wheel", "pointerdown", "keydown"]) {
    document.addEventListener(input, () => { isReaderInCharge = true; }, true);
  }
  setInterval(() => {
    const anchor = document.querySelector(".cr-anchor");
    if (!anchor) return;
    const isNew = anchor.dataset.name !== shown;
    const newHeight = anchor.closest('[data-testid="stMainBlockContainer"]').offsetHeight;
    if (isNew) isReaderInCharge = false;
    // Whenever more is drawn, Streamlit follows it down for a moment.
    ticksToHold = isNew || newHeight !== height ? 15 : ticksToHold - 1;
    shown = anchor.dataset.name;
    height = newHeight;
    if (ticksToHold > 0 && !isReaderInCharge) anchor.scrollIntoView();
  }, 100);

  // On a phone the menu covers the page, so it closes once it has opened something there.
  const phone = window.matchMedia("(max-width: 767.98px)");
  const opensSomething = [
    '[data-testid="stSidebarNavLink"]',
    ":is(.st-key-new-chat, .st-key-start, .st-key-history, .st-key-threads) button",
  ].join();
  const openPicker = ':is(.st-key-picked, .st-key-edited) [aria-expanded="true"]';

  const closeMenu = () => setTimeout(() => {
    const menu = document.querySelector('[data-testid="stSidebar"][data-collapsed="false"]');
    if (phone.matches) menu?.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest(opensSomething)) closeMenu();
  }, true);
  document.addEventListener("pointerup", (event) => {
    if (event.target.closest('[role="option"]') && document.querySelector(openPicker)) closeMenu();
  }, true);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.closest(openPicker)) closeMenu();
  }, true);
}
