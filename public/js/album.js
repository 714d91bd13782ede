// The pictures that the visitor labels in the page. They are files and thumbnails, which only the browser holds.

/**
 * Returns the album: the pictures that the visitor sorts into classes, which last as long as the tab.
 * Its elements are its state, and it tells the program of each change by an event: see ui/album.go.
 * @param {Record<string, string>} phrases
 */
function openAlbum(phrases) {
  const mostPictures = 1000;
  /** The names that new classes take, and so the most that there can be. */
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];

  /** @typedef {{card: HTMLElement, name?: HTMLInputElement, count: HTMLElement, list: HTMLElement}} Group without a name, the unlabelled */
  /** @typedef {Blob | {pack: Blob, offset: number, size: number}} Contents see wasm/port/pack.go */
  /** @type {Group[]} */
  let classes = [];
  /** The file behind each thumbnail, under a name that no other has. @type {Map<Element, File>} */
  const files = new Map();
  /** What has been removed, the latest last. @type {[Element, Group][][]} */
  const bin = [];
  let [edition, zipping, saved] = [0, 0, 0];

  /**
   * @param {string} key
   * @param {Record<string, string | number>} places
   */
  const say = (key, places = {}) => phrases[`page.album.${key}`].replace(/\{(\w+)\}/g, (_, name) => String(places[name]));

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} className
   * @param {(Node | string)[]} children
   */
  function make(tag, className, ...children) {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children);
    return element;
  }

  /**
   * @param {Node | string} label
   * @param {(event: MouseEvent) => void} onclick
   */
  const button = (label, onclick, className = "") => Object.assign(make("button", className, label), { type: "button", onclick });

  /** @param {Contents} file */
  const blobOf = (file) => (file instanceof Blob ? file : file.pack.slice(file.offset, file.offset + file.size));

  /**
   * @param {string} to
   * @param {File[]} files
   */
  const tell = (to, files) => document.dispatchEvent(new CustomEvent("labelled", { detail: { to, files } }));

  /**
   * Says what went wrong within a card, until the visitor does something else.
   * @param {HTMLElement} card
   * @param {string} text
   */
  function warn(card, text) {
    card.append(Object.assign(make("p", "warning", text), { role: "alert" }));
  }

  function closeCamera() {
    for (const part of [whole, trial]) {
      part.querySelector(".album-camera")?.remove();
      part.querySelector(".album-live[aria-pressed=true]")?.setAttribute("aria-pressed", "false");
    }
  }

  /**
   * Has a card take files that are picked, dropped, pasted or shot, and returns the controls for that.
   * @param {HTMLElement} card
   * @param {string} label of the picker
   * @param {(files: File[]) => void} take
   */
  function sources(card, label, take) {
    /** @param {string} label */
    const picker = (label, capture = "") => {
      const input = Object.assign(make("input", ""), { type: "file", accept: "image/*", multiple: true });
      if (capture) input.setAttribute("capture", capture);
      input.onchange = () => {
        take(picked(input));
        input.value = "";
      };
      return make("label", capture ? "picker album-touch" : "picker", input, make("span", "", label));
    };
    /**
     * @param {Event} event
     * @param {DataTransfer | null} transfer
     */
    const receive = async (event, transfer) => {
      if (!transfer?.files.length) return;
      event.preventDefault();
      take(await filesOf(transfer));
    };
    card.ondrop = (event) => receive(event, event.dataTransfer);
    card.onpaste = (event) => receive(event, event.clipboardData);

    const live = button(say("camera"), () => {
      const wasOn = live.ariaPressed === "true";
      closeCamera();
      if (wasOn) return;
      const view = Object.assign(new CameraView(), { role: "img", ariaLabel: say("view") });
      view.onerror = () => {
        if (!view.isConnected) return;
        closeCamera();
        warn(card, say("no_camera"));
      };
      live.ariaPressed = "true";
      row.after(make("div", "album-camera", view, button(say("shoot"), async () => take(await view.shoot()), "primary")));
    }, "album-live");
    live.ariaPressed = "false";
    // The style shows a phone's own camera in place of the live view.
    const row = make("div", "row", picker(label), picker(say("camera"), "environment"), live);
    return row;
  }

  /** @param {string} label */
  const newCard = (label) => Object.assign(make("div", "album-class"), { role: "group", ariaLabel: label });

  /**
   * @param {HTMLElement} title
   * @returns {Group}
   */
  function newGroup(title) {
    const group = { card: newCard(say("unlabelled")), count: make("span", "note"), list: make("div", "album-pictures") };
    group.count.ariaLive = "polite";
    group.card.append(make("div", "row", title, group.count), group.list);
    return group;
  }

  /** @param {string | undefined} title */
  function addClass(title) {
    if (!title || classes.length === letters.length) {
      warn(whole, say("most_classes", { most: letters.length }));
      return unlabelled;
    }
    // Twenty-five letters of four bytes make the longest name that a class can have.
    const name = Object.assign(make("input", "text"), { value: title, maxLength: 25, ariaLabel: say("name"), autocapitalize: "off", onchange: change });
    const group = Object.assign(newGroup(name), { name });
    const close = button("×", ({ detail: clicks }) => {
      if (clicks > 1) return; // it was meant for the card that was here before
      dropClass(group);
      more.focus();
      change();
    }, "album-close");
    close.ariaLabel = say("remove_class");
    group.count.after(close);
    const controls = sources(group.card, say("pick"), (given) => add(given.map((file) => [file, group]), group.card));
    controls.append(button(say("move"), () => {
      group.list.prepend(...takeSelected(group.card));
      change();
    }, "album-move"));
    group.list.before(controls);
    classes.push(group);
    cards.append(group.card);
    return group;
  }

  /** @param {Group} group */
  function dropClass(group) {
    unlabelled.list.prepend(...group.list.children);
    group.card.remove();
    classes = classes.filter((other) => other !== group);
  }

  /** @param {Group} group */
  const existing = (group) => (classes.includes(group) ? group : unlabelled);

  /** @param {string} name */
  const named = (name) => classes.find((group) => group.name?.value.trim() === name);

  const pictureCount = () => whole.querySelectorAll("img").length;

  /**
   * Adds pictures, the newest first so that one just taken is in sight.
   * @param {[File, Group][]} given
   * @param {HTMLElement} card where to say what was left out
   */
  function add(given, card) {
    const isPicture = (/** @type {File} */ file) => /\.(png|jpe?g|jfif|gif|webp|bmp)$/i.test(file.name);
    const other = given.find(([file]) => !isPicture(file));
    if (other) warn(card, say("no_picture", { name: other[0].name }));
    const pictures = given.filter(([file]) => isPicture(file));
    const surplus = pictures.splice(Math.max(0, mostPictures - pictureCount()));
    if (surplus.length) warn(card, say("full", { most: mostPictures, count: surplus.length }));
    const names = new Set([...files.values()].map((file) => file.name.toLowerCase()));
    for (const [file, group] of pictures) {
      const wanted = file.name.replace(/^(.*[/\\])?[.~]*/, "");
      let name = wanted;
      for (let n = 2; names.has(name.toLowerCase()); n++) name = wanted.replace(/(\.\w+)?$/, `-${n}$1`);
      names.add(name.toLowerCase());
      const image = Object.assign(make("img", ""), { loading: "lazy", decoding: "async", alt: name, src: URL.createObjectURL(file) });
      const thumbnail = button(image, () => (thumbnail.ariaPressed = String(thumbnail.ariaPressed !== "true")));
      thumbnail.ariaPressed = "false";
      files.set(thumbnail, new File([file], name));
      existing(group).list.prepend(thumbnail);
    }
    if (pictures.length) change();
  }

  /** @param {HTMLElement} card where to say that there are none */
  function takeSelected(card) {
    const selected = [...whole.querySelectorAll(".album-pictures [aria-pressed=true]")];
    if (!selected.length) warn(card, say("select_first"));
    selected.forEach((thumbnail) => (thumbnail.ariaPressed = "false"));
    return selected;
  }

  function remove() {
    const selected = takeSelected(whole);
    if (!selected.length) return;
    bin.push(selected.map((thumbnail) => [thumbnail, classes.find(({ list }) => list.contains(thumbnail)) ?? unlabelled]));
    selected.forEach((thumbnail) => thumbnail.remove());
    change();
  }

  function putBack() {
    for (const [thumbnail, group] of bin.pop() ?? []) existing(group).list.prepend(thumbnail);
    if (!bin.length) remover.focus();
    change();
  }

  /** Returns the pictures, each named by the folder of its class. */
  const foldered = () => [unlabelled, ...classes].flatMap(({ name, list }) => [...list.children].reverse().map((thumbnail) => {
    const file = /** @type {File} */ (files.get(thumbnail));
    return name ? new File([file], `${name.value.trim()}/${file.name}`) : file;
  }));

  function change() {
    edition++;
    refresh();
    tell("", foldered());
  }

  function refresh() {
    for (const { card, name, count, list } of [unlabelled, ...classes]) {
      const text = say("count", { count: list.children.length });
      if (count.textContent !== text) count.textContent = text;
      if (name) card.ariaLabel = say("class", { name: name.value.trim() });
    }
    const empty = pictureCount() === 0;
    unlabelled.card.hidden = unlabelled.list.children.length === 0;
    actions.hidden = empty && bin.length === 0;
    restorer.hidden = bin.length === 0;
    saver.disabled = empty;
    custody.textContent = say(empty || saved !== edition ? "unsaved" : "saved");
    onbeforeunload = empty || saved === edition ? null : (event) => event.preventDefault();
  }

  const unlabelled = newGroup(make("strong", "", say("unlabelled")));
  const cards = make("div", "album-classes");
  const more = button(say("add_class"), () => {
    addClass(letters.find((letter) => !named(letter))).name?.select();
    refresh();
  });
  const saver = button(say("save"), () => {
    zipping = edition;
    tell("save", foldered());
  });
  const [remover, restorer] = [button(say("remove"), remove), button(say("put_back"), putBack)];
  const actions = make("div", "row", button(say("train"), () => tell("train", foldered()), "primary"), saver, remover, restorer);
  const custody = make("p", "note");
  const whole = make("div", "album", make("p", "note", say("how")), unlabelled.card, cards, make("div", "row", more), actions, custody);
  const trial = newCard(say("trial"));
  trial.classList.add("album");
  trial.append(sources(trial, say("pick_one"), (given) => given.length && tell("try", given.map((file) => new File([file], file.name.replace(/.*\//, ""))))));
  letters.slice(0, 2).forEach(addClass);
  refresh();

  for (const [tag, part] of Object.entries({ "picture-album": whole, "picture-trial": trial })) {
    for (const type of ["click", "drop"]) {
      part.addEventListener(type, () => part.querySelectorAll(".warning").forEach((warning) => warning.remove()), true);
    }
    customElements.define(tag, class extends HTMLElement {
      connectedCallback() {
        this.append(part);
      }
      // Coming back to the chapter must not turn the camera on.
      disconnectedCallback() {
        closeCamera();
      }
    });
  }

  return {
    /** @param {{name: string, blob: Contents}[]} given each named CLASS/NAME, or NAME */
    take(given) {
      const classOf = (/** @type {string} */ path) => path.slice(0, Math.max(0, path.indexOf("/")));
      const titles = new Set(given.map(({ name }) => classOf(name)).filter(Boolean));
      // The classes that the visitor has neither named nor filled make way.
      if (titles.size) classes.filter(({ name, list }) => letters.includes(name?.value ?? "") && !list.children.length).forEach(dropClass);
      [...titles].filter((title) => !named(title)).slice(0, letters.length - classes.length + 1).forEach(addClass);
      add(given.map(({ name, blob }) => [new File([blobOf(blob)], name), (classOf(name) && named(classOf(name))) || unlabelled]), whole);
      more.focus({ preventScroll: true });
    },

    /** @param {Contents & {name: string}} zip */
    async save(zip) {
      await save(zip.name, blobOf(zip), false);
      saved = zipping;
      refresh();
    },
  };
}
