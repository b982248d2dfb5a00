const { EventEmitter } = require("events");
const net = require("net");

class Jobs extends EventEmitter {
  configure(settings) {
    Object.assign(this, settings);
  }

  run() {
    eval(this.script); // finds: code-injection
  }
}

const bus = new EventEmitter();
bus.on("job", (code) => eval(code)); // finds: code-injection
bus.on("tick", (code) => eval(code)); // safe: code-injection

const COMMANDS = { add: true };

function handle(command) {
  if (typeof command === "string") command = { name: command.split(" ")[0], rest: command.slice(4) };
  if (!COMMANDS.hasOwnProperty(command.name)) return;
  eval(command.name); // safe: code-injection
  eval(command.rest); // finds: code-injection
}

net.createServer((socket) => {
  socket.on("data", (data) => {
    bus.emit("job", data.toString());
    bus.emit("tick", "1");
    handle(data.toString());
    const jobs = new Jobs();
    jobs.configure(JSON.parse(data));
    jobs.run();
  });
});
