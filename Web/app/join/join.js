// Trades a code or a pasted link for the token's cookie. It imports nothing, as the rest of the app needs the token.

const input = /** @type {HTMLInputElement} */ (document.querySelector("input"));
const problem = /** @type {HTMLElement} */ (document.querySelector("[role=alert]"));

/** @param {string} text */
async function join(text) {
  const token = /[0-9a-f]{32,}/i.exec(text)?.[0];
  if (token) return location.assign(`/?token=${token}`);
  const response = await fetch("/api/join", { method: "POST", body: JSON.stringify({ code: text.slice(0, 100) }) });
  if (response.ok) return location.pathname + location.search === "/" ? location.reload() : location.replace("/");
  const { error } = await response.json();
  problem.textContent = `${error[0].toUpperCase()}${error.slice(1)}.`;
  input.select();
}

if (new URLSearchParams(location.search).has("token")) problem.textContent = "That link is wrong, or its token has been replaced.";

addEventListener("submit", (event) => {
  event.preventDefault();
  problem.textContent = "";
  join(input.value).catch(() => (problem.textContent = "Watthouse does not answer. Check the network and that it is running."));
});
