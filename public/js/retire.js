// A service worker outlives its server. This makes way for whatever takes the site's address, as the next app on a port does.

const isLoopback = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(location.hostname);

/** How the builder begins this script, in every release. */
const scriptOpening = 'const release = {"Core":';

/** Set once the site has gone. Tabs that are open stay with this worker, which then answers nothing. */
let retired = false;

/**
 * Whether a server answers here that no longer has this script. On loopback any other answer shows that.
 * Elsewhere it may be an outage or a captive portal, and only "not found" does.
 */
async function siteIsGone() {
  try {
    const response = await fetch(location.href, { cache: "no-store", redirect: "manual" });
    if (!isLoopback) return [404, 410].includes(response.status);
    return !(await response.text()).startsWith(scriptOpening);
  } catch {
    return false;
  }
}

/** Unregisters and deletes the stored site, if the site has gone. The visitor's work is not in the caches. */
async function retireIfGone() {
  if (!(await siteIsGone())) return;
  retired = true;
  const { registration } = service;
  // The next app may have put a worker of its own in this registration.
  const latest = registration.installing ?? registration.waiting ?? registration.active;
  if (latest?.scriptURL === location.href) await registration.unregister();
  await Promise.all((await ownCaches()).map((name) => caches.delete(name)));
}
