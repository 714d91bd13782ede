// Closes a figure's menu of tools on Escape, and on a click outside it.

/** @param {EventTarget | null} spared what a menu stays open for holding */
function closeMenus(spared) {
  for (const menu of document.querySelectorAll("details.tools[open]")) {
    if (spared instanceof Node && menu.contains(spared)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.removeAttribute("open");
  }
}

addEventListener("click", ({ isTrusted, target }) => {
  // Saving a file clicks a link, which is not the visitor's doing. A notice may lie over the menu that it is about.
  if (isTrusted && target instanceof Element && !target.closest("#notices")) closeMenus(target);
}, true);
addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null), true);
