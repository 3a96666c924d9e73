// Sliders beside the number fields, and forms that update in place. Every page works without this file.
"use strict";

for (const field of document.querySelectorAll("[data-slider-step]")) {
  const slider = Object.assign(document.createElement("input"), {
    type: "range", min: field.min, max: field.max, step: field.dataset.sliderStep,
  });
  slider.value = field.value;
  slider.setAttribute("aria-label", field.labels[0].textContent);
  slider.addEventListener("input", () => { field.value = slider.value; });
  field.addEventListener("input", () => { slider.value = field.value; });
  field.after(slider);
}

for (const form of document.querySelectorAll("form[data-failure]")) {
  let latest, timer;

  // The server answers with the whole page, and its live parts replace ours.
  async function refresh(button) {
    latest?.abort();
    const { signal } = (latest = new AbortController());
    const result = document.getElementById("rec-result");
    form.ariaBusy = "true";
    try {
      const response = await fetch(form.action, { method: "POST", body: new FormData(form, button), signal });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      for (const part of form.querySelectorAll("[data-live]")) {
        part.replaceChildren(...page.getElementById(part.id).childNodes);
      }
    } catch {
      if (signal.aborted) return;
      result.textContent = form.dataset.failure;
    }
    form.ariaBusy = "false";
  }

  form.addEventListener("submit", (event) => {
    if (!event.submitter?.hasAttribute("data-in-place")) return;
    event.preventDefault();
    refresh(event.submitter);
  });
  if (form.hasAttribute("data-preview")) {
    form.addEventListener("input", (event) => {
      if (event.target.name === "note") return;
      clearTimeout(timer);
      timer = setTimeout(refresh, 120);
    });
  }
}
