// A classic script, as a module would need CORS headers on static files. A page may load it more than once.
(() => {
  "use strict";
  if (customElements.get("recommender-list")) return;

  const EMBED = new URL(".", document.currentScript.src);
  const SEEN_SHARE = 0.5;
  const SEEN_MS = 1000;
  const BATCH_MS = 250;

  const fetchHere = (url, options) => fetch(url, { redirect: "error", ...options });

  /** How `element` asks the recommender: with the web component's token if it is in one, or else the session. */
  function sender(element) {
    const { host } = element.getRootNode();
    return host instanceof CourseRecommendations ? host.request.bind(host) : fetchHere;
  }

  /** The cards: "Not interested", and reports of what was seen and clicked. */
  class List extends HTMLElement {
    #reports = new URLSearchParams();
    #timers = new Map();
    #saving = Promise.resolve();
    #watcher = new IntersectionObserver((entries) => this.#time(entries), { threshold: SEEN_SHARE });
    #onVisibility = () => {
      this.#stop();
      if (!document.hidden) for (const card of this.#cards) this.#watcher.observe(card);
    };
    #cards;
    #send;

    constructor() {
      super();
      this.addEventListener("submit", (event) => this.#dismiss(event));
      this.addEventListener("error", (event) => event.target.matches("img") && event.target.remove(), true);
      for (const type of ["click", "auxclick"]) {
        this.addEventListener(type, (event) => {
          const card = event.button < 2 && event.target.closest("a")?.closest("[data-course]");
          if (!card) return;
          this.#reports.append("clicked", card.dataset.course);
          this.#flush();
        });
      }
    }

    connectedCallback() {
      this.#send = sender(this);
      this.#cards ??= new Set(this.querySelectorAll("[data-course]"));
      for (const image of this.querySelectorAll("img")) if (image.complete && !image.naturalWidth) image.remove();
      document.addEventListener("visibilitychange", this.#onVisibility);
      this.#onVisibility();
    }

    disconnectedCallback() {
      document.removeEventListener("visibilitychange", this.#onVisibility);
      this.#stop();
    }

    #stop() {
      this.#watcher.disconnect();
      this.#timers.forEach((timer) => clearTimeout(timer));
      this.#flush();
    }

    #time(entries) {
      for (const { target: card, intersectionRatio } of entries) {
        clearTimeout(this.#timers.get(card));
        if (intersectionRatio >= SEEN_SHARE) this.#timers.set(card, setTimeout(() => this.#seen(card), SEEN_MS));
      }
    }

    #seen(card) {
      if (card.checkVisibility?.({ visibilityProperty: true, opacityProperty: true }) === false) {
        this.#timers.set(card, setTimeout(() => this.#seen(card), SEEN_MS));
        return;
      }
      this.#watcher.unobserve(card);
      this.#cards.delete(card);
      this.#reports.append("shown", card.dataset.course);
      setTimeout(() => this.#flush(), BATCH_MS);
    }

    #flush() {
      const body = this.#reports;
      if (!String(body)) return;
      this.#reports = new URLSearchParams();
      body.set("receipt", this.dataset.receipt);
      this.#send(this.dataset.track, { method: "POST", body, keepalive: true }).catch(console.warn);
    }

    #dismiss(event) {
      event.preventDefault();
      this.#change(event.submitter.closest("[data-course]"), true);
    }

    /** The card changes at once, and changes back if the server refuses. Changes are sent in order. */
    #change(card, dismissed) {
      const form = card.closest("form");
      const body = new URLSearchParams([...new FormData(form), ["course", card.dataset.course], ["quiet", ""]]);
      if (!dismissed) body.set("undo", "");
      this.#show(card, dismissed);
      this.#saving = this.#saving
        .then(() => this.#send(form.action, { method: "POST", body, keepalive: true }))
        .then((response) => response.ok, () => false)
        .then((saved) => {
          if (saved) return;
          this.#show(card, !dismissed);
          card.querySelector(dismissed ? ".rec-body" : ".rec-gone").append(this.#copy("failed"));
        });
    }

    #show(card, dismissed) {
      for (const old of card.querySelectorAll(".rec-gone, .rec-error")) old.remove();
      if (dismissed) {
        card.append(this.#copy("dismissed"));
        card.querySelector(".rec-gone button").addEventListener("click", () => this.#change(card, false));
      }
      this.querySelector("[role=status]").textContent = card.querySelector(".rec-gone p")?.textContent ?? "";
      card.querySelector(dismissed ? ".rec-gone button" : "[name=course]").focus();
    }

    #copy(name) {
      return this.querySelector(`template[data-${name}]`).content.cloneNode(true);
    }
  }

  /** A list that arrives after the page. */
  class Loader extends HTMLElement {
    async connectedCallback() {
      const url = new URL(this.getAttribute("src"), document.baseURI);
      url.searchParams.set("next", location.pathname + location.search);
      try {
        this.innerHTML = await textOf(await fetchHere(url));
      } catch (error) {
        giveUp(this, error);
      }
    }
  }

  /** The widget on another site. Its attributes are the token and the template tags' options. */
  class CourseRecommendations extends HTMLElement {
    static observedAttributes = ["token", "list", "course", "k", "layout", "heading", "heading-level", "language",
      "level", "tag", "min-duration", "max-duration", "min-price", "max-price", "lang"];
    #root = this.attachShadow({ mode: "open" });
    #turn = 0;

    constructor() {
      super();
      this.#root.addEventListener("click", (event) => {
        const link = event.target.closest("a[data-page], a[data-back]");
        if (!link) return;
        event.preventDefault();
        this.#open(link.matches("[data-back]") ? this.#listUrl() : link.href, ".rec-heading");
      });
      this.#root.addEventListener("submit", (event) => {
        if (event.defaultPrevented) return;
        event.preventDefault();
        const { target: form, submitter } = event;
        const body = new URLSearchParams(new FormData(form, submitter));
        this.#open(form.action, `#${form.id} h2, .rec-page:not(:has(#${form.id})) .rec-heading`, { method: "POST", body });
      });
    }

    attributeChangedCallback(name, before, after) {
      if (before === after) return;
      const turn = ++this.#turn;
      queueMicrotask(() => turn === this.#turn && this.hasAttribute("token") && this.#open(this.#listUrl()));
    }

    request(address, options) {
      const url = new URL(address, EMBED);
      url.searchParams.set("lang", this.closest("[lang]")?.lang ?? "");
      const headers = { Authorization: `Bearer ${this.getAttribute("token")}` };
      return fetch(url, { ...options, headers, credentials: "omit" });
    }

    #listUrl() {
      const options = [...this.attributes].filter(
        ({ name }) => name !== "token" && CourseRecommendations.observedAttributes.includes(name));
      return `list/?${new URLSearchParams(options.map(({ name, value }) => [name.replace("-", "_"), value]))}`;
    }

    async #open(url, focus, options) {
      const turn = ++this.#turn;
      const template = document.createElement("template");
      try {
        const response = await this.request(url, options);
        const invalid = options && response.status === 400;
        template.innerHTML = invalid ? await response.text() : await textOf(response);
      } catch (error) {
        if (turn === this.#turn) this.#fail(error, focus);
        return;
      }
      if (template.content.querySelector("[data-saved=interests]")) return this.#open(this.#listUrl(), ".rec-heading");
      if (turn === this.#turn) this.#display(template.content, focus);
    }

    #fail(error, byLearner) {
      giveUp(this, error);
      if (!byLearner) return this.#root.replaceChildren();
      const message = Object.assign(document.createElement("p"), { className: "rec-error", role: "alert" });
      message.textContent = this.#root.querySelector(".rec").dataset.failed;
      this.#root.querySelector(".rec-error")?.remove();
      this.#root.querySelector(".rec-head").after(message);
      message.scrollIntoView({ block: "nearest" });
    }

    #display(content, focus) {
      delete this.dataset.recommenderFallback;
      // Relative addresses are the recommender's, except those of courses that the embedding site sent it.
      for (const part of content.querySelectorAll("link, form, [data-page], [data-hosted] :is(a, img)")) {
        const name = ["href", "action", "src"].find((name) => part.hasAttribute(name));
        part.setAttribute(name, URL.parse(part.getAttribute(name), EMBED) ?? "");
      }
      const [sheet, widget] = [content.querySelector("link"), content.querySelector(".rec")];
      const loaded = this.#root.querySelector("link");
      for (const old of [...this.#root.children]) if (old !== loaded) old.remove();
      if (loaded) sheet?.remove();
      else if (sheet) {
        widget.hidden = true;
        sheet.onload = sheet.onerror = () => (widget.hidden = false);
      }
      this.#root.append(content);
      const target = focus && (this.#root.querySelector(".rec-error") ?? this.#root.querySelector(focus));
      if (target) Object.assign(target, { tabIndex: -1 }).focus();
    }
  }

  async function textOf(response) {
    const text = await response.text();
    if (!response.ok) throw new Error(`${response.status} ${text}`);
    return text;
  }

  function giveUp(element, error) {
    element.dataset.recommenderFallback = "unavailable";
    console.warn("Recommendations could not be loaded.", error);
  }

  customElements.define("recommender-list", List);
  customElements.define("recommender-loader", Loader);
  customElements.define("course-recommendations", CourseRecommendations);
})();
