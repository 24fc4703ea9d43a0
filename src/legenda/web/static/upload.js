// Adding from the home page: send the files, then ask how far the server is.
"use strict";

const MOST_FILES = 1000;
const POLL_MILLISECONDS = 300;

const drop = document.getElementById("drop");
const outcome = document.getElementById("outcome");
const [message, progress, problems] = outcome.children;

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const pageOf = (key) => `/${key.startsWith("f") ? "figures" : "papers"}/${key}`;

function tell(text, { isBusy = false, share } = {}) {
  outcome.hidden = false;
  message.textContent = text;
  progress.hidden = !isBusy;
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
}

// Unlike fetch, XMLHttpRequest tells how much has been sent.
function send(form) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/api/uploads");
    request.responseType = "json";
    request.upload.onprogress = (event) => tell("Sending…", { isBusy: true, share: event.loaded / event.total });
    request.onerror = () => reject(new Error("The server does not answer."));
    request.onload = () =>
      request.status === 202 ? resolve(request.response) : reject(new Error(request.response?.detail));
    request.send(form);
  });
}

async function finished(upload) {
  while (upload.state !== "done") {
    const reading = upload.items ? `Reading… ${counted(upload.items, "item")} so far.` : "Reading…";
    tell(upload.state === "waiting" ? "Waiting for an earlier upload…" : reading, { isBusy: true });
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    const response = await fetch(`/api/uploads/${upload.id}`);
    upload = await response.json();
    if (!response.ok) throw new Error(upload.detail);
  }
  return upload;
}

function report(upload) {
  const gains = [[upload.papers, "paper"], [upload.figures, "figure"]].filter(([count]) => count);
  tell(gains.length ? `Added ${gains.map((gain) => counted(...gain)).join(" and ")}.` : "Nothing was added.");
  if (upload.first_key) {
    const textContent = upload.papers + upload.figures > 1 ? "Open the first" : "Open it";
    message.append(Object.assign(document.createElement("a"), { href: pageOf(upload.first_key), textContent }));
  }
  const line = (className) => (textContent) => Object.assign(document.createElement("li"), { className, textContent });
  const unlisted = upload.unlisted_problems ? [`And ${counted(upload.unlisted_problems, "more problem")}.`] : [];
  problems.replaceChildren(...upload.errors.map(line("error")), ...[...upload.warnings, ...unlisted].map(line("")));
}

async function refreshCounts() {
  const home = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
  const parts = document.querySelector(".hero .lead") ? [".hero", ".counts"] : [".counts"]; // It was empty.
  for (const part of parts) document.querySelector(part).replaceWith(home.querySelector(part));
}

async function add(form, { opensIt = false } = {}) {
  problems.replaceChildren();
  tell("Sending…", { isBusy: true });
  outcome.scrollIntoView({ block: "nearest" });
  try {
    const upload = await finished(await send(form));
    if (opensIt && upload.first_key) return location.assign(pageOf(upload.first_key));
    await refreshCounts();
    report(upload);
  } catch (error) {
    tell(error.message || "The upload failed.");
  }
}

// Takes [name, file] pairs. A name keeps its folders, so that notes find their images.
function addFiles(files) {
  const limit = Number(drop.dataset.limit);
  if (files.length > MOST_FILES || files.reduce((sum, [, file]) => sum + file.size, 0) > limit) {
    const most = `${limit / 2 ** 20} MB or ${counted(MOST_FILES, "file")}`;
    return tell(`That is over the limit of ${most}. Add it in a terminal, with “legenda add”.`);
  }
  const form = new FormData();
  for (const [name, file] of files) form.append("files", file, name);
  if (files.length) add(form);
}

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[entry.fullPath, await new Promise((...ends) => entry.file(...ends))]];
  const [reader, files] = [entry.createReader(), []];
  while (files.length <= MOST_FILES) {
    const batch = await new Promise((...ends) => reader.readEntries(...ends));
    if (!batch.length) break;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
  return files;
}

function droppedFiles(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  return entry?.isDirectory ? filesIn(entry) : file ? [[file.name, file]] : [];
}

// The whole page takes a drop; one that missed the box would otherwise open the file.
const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragleave", () => drop.classList.remove("ready"));
addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  drop.classList.add("ready");
});
addEventListener("drop", async (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  drop.classList.remove("ready");
  addFiles((await Promise.all([...event.dataTransfer.items].map(droppedFiles))).flat());
});

const isHidden = (file) => file.webkitRelativePath.includes("/.");
for (const picker of drop.querySelectorAll("input")) {
  picker.addEventListener("change", () => {
    const files = [...picker.files].filter((file) => !isHidden(file));
    addFiles(files.map((file) => [file.webkitRelativePath || file.name, file]));
    picker.value = "";
  });
}

document.getElementById("paste").addEventListener("submit", (event) => {
  if (event.submitter?.value !== "add") return;
  event.preventDefault();
  add(new FormData(event.target), { opensIt: true });
});
