const fs = require("fs/promises");

exports.log = async (line) => {
  const handle = await fs.open("app.log", "a");
  await handle.write(line); // safe: use-after-close
  await handle.close();
  await handle.write("\n"); // finds: use-after-close
};
