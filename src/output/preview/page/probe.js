/** The file's version, and the error of a later run that has failed, if there is one. */
function fileState() {
  const content = (name) => document.querySelector(`meta[name=${name}]`)?.content;
  return { version: content("version"), failure: content("failure") };
}

// When the page loads itself in a hidden frame, this tells it the file's state and reads no further.
if (window.name === "version-probe") {
  parent.postMessage(fileState(), "*");
  stop();
}
