// What Streamlit has no setting for. The page may load this more than once.
if (!window.crewroomIsListening) {
  window.crewroomIsListening = true;

  // The first click of a double click can put another button under the pointer, so the second must remove nothing.
  // A button that removes something has "remove" in its key.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest('[class*="st-key-"][class*="remove"] button')) {
      event.stopPropagation();
    }
  }, true);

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
