const fs = require("fs");
const path = require("path");
const AdmZip = require("adm-zip");
const JSZip = require("jszip");
const unzipper = require("unzipper");

exports.entries = (file, folder) => {
  for (const entry of new AdmZip(file).getEntries()) {
    fs.writeFileSync(path.join(folder, entry.entryName), ""); // finds: archive-traversal
  }
};

exports.keys = async (data, folder) => {
  const zip = await JSZip.loadAsync(data);
  for (const name of Object.keys(zip.files)) fs.writeFileSync(path.join(folder, name), ""); // finds: archive-traversal
};

exports.piped = async (stream, folder) => {
  for await (const entry of stream.pipe(unzipper.Parse({ forceStream: true }))) {
    fs.createWriteStream(`${folder}/${path.basename(entry.path)}`); // safe: archive-traversal
    fs.createWriteStream(`${folder}/${entry.path}`); // finds: archive-traversal
  }
};
