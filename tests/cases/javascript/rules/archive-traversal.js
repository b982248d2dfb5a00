const fs = require("fs");
const path = require("path");
const unzipper = require("unzipper");

function unpack(archive) {
  fs.createReadStream(archive)
    .pipe(unzipper.Parse())
    .on("entry", (entry) => {
      entry.pipe(fs.createWriteStream(path.join("/srv/out", entry.path))); // finds: archive-traversal
      entry.pipe(fs.createWriteStream(path.join("/srv/out", path.basename(entry.path)))); // safe: archive-traversal
    });
}

unpack("upload.zip");
