// When the page loads itself in a hidden frame, this tells it the file's version and reads no further.
if (window.name === "version-probe") {
  parent.postMessage(document.querySelector("meta[name=version]").content, "*");
  stop();
}
