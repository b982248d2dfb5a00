// threat-model: library
(function (root, factory) {
  if (typeof module === "object" && module.exports) module.exports = factory(require("child_process"));
  else root.tools = factory(root.shell);
})(this, function (shell) {
  function hidden(command) {
    shell.exec(command); // safe: command-injection
  }

  function shown(command) {
    hidden("uptime");
    shell.exec(command); // finds: command-injection
  }

  return { shown: shown };
});

(function ($) {
  $.fn.caption = function (options) {
    $(".caption").html(options.text); // finds: dom-xss
  };
})(jQuery);
