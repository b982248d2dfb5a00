const ldap = require("ldapjs");
const express = require("express");

const app = express();
const client = ldap.createClient({ url: "ldaps://directory" });

app.get("/people", (req, res) => {
  client.search("o=shop", { filter: `(cn=${req.query.name})` }); // finds: ldap-injection
  const filter = new ldap.EqualityFilter({ attribute: "cn", value: req.query.name });
  client.search("o=shop", { filter }); // safe: ldap-injection
});
