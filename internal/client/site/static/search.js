// Offers suggestions below the search box. Without this script the form still searches.
"use strict";

const box = document.getElementById("q");
const list = document.getElementById("suggestions");
let request; // the one in flight
let chosen = -1;

function show(suggestions) {
  list.replaceChildren(...suggestions.map(({ name, note, link }, i) => {
    const option = document.createElement("li");
    const small = document.createElement("small");
    small.textContent = note;
    option.append(name, small);
    option.id = `suggestion-${i}`;
    option.setAttribute("role", "option");
    option.dataset.link = link;
    return option;
  }));
  list.hidden = suggestions.length === 0;
  box.setAttribute("aria-expanded", !list.hidden);
  choose(-1);
}

function choose(index) {
  chosen = index;
  [...list.children].forEach((option, i) => option.setAttribute("aria-selected", i === chosen));
  box.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
  list.children[chosen]?.scrollIntoView({ block: "nearest" });
}

function dismiss() {
  request?.abort();
  show([]);
}

box.addEventListener("input", async () => {
  request?.abort();
  choose(-1);
  request = new AbortController();
  try {
    const reply = await fetch(new URL(`/suggest?q=${encodeURIComponent(box.value)}`, location.origin), { signal: request.signal });
    show(reply.ok ? await reply.json() : []);
  } catch (error) {
    if (error.name !== "AbortError") show([]);
  }
});

box.addEventListener("keydown", (event) => {
  if (list.hidden) return;
  const count = list.children.length;
  if (event.key === "ArrowDown") choose((chosen + 1) % count);
  else if (event.key === "ArrowUp") choose((Math.max(chosen, 0) + count - 1) % count);
  else if (event.key === "Escape") dismiss();
  else return;
  event.preventDefault();
});

box.form.addEventListener("submit", (event) => {
  if (chosen < 0) return;
  event.preventDefault();
  location.assign(list.children[chosen].dataset.link);
});

box.addEventListener("blur", dismiss);

// A press must not take the focus from the box, which would close the list before the click.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", (event) => {
  const option = event.target.closest("li");
  if (option) location.assign(option.dataset.link);
});
