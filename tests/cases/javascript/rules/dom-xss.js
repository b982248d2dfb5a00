const name = new URLSearchParams(window.location.search).get("name");
const box = document.getElementById("greeting");

box.innerHTML = `Hello ${name}`; // finds: dom-xss
box.textContent = `Hello ${name}`; // safe: dom-xss
box.innerHTML = DOMPurify.sanitize(name); // safe: dom-xss
document.write(decodeURIComponent(location.hash.slice(1))); // finds: dom-xss

window.addEventListener("message", (event) => {
  box.insertAdjacentHTML("beforeend", event.data.html); // finds: dom-xss
});

$(function () {
  $("#greeting").html(name); // finds: dom-xss
  $("#greeting").text(name); // safe: dom-xss
  $("<li>" + name + "</li>"); // finds: dom-xss
  $("#tab-" + name).show(); // safe: dom-xss
  $(location.hash).show(); // safe: dom-xss
  fetch(name); // safe: ssrf
});
