library: The models of Mongoose, Sequelize and TypeORM
language: javascript

rows:
  # A hook that runs before a model is saved is where its password is usually hashed.
  - {call: mongoose.Schema.pre, when: {0: save}, set: {"@hook": 0}}
  - {call: ["{*,sequelize.Model}.{beforeCreate,beforeSave}", sequelize.Model.addHook], set: {"@hook": self}}
  - {call: sequelize.define, set: {"@hook": "2[hooks]"}}
  - {call: sequelize.Model.init, set: {"@hook": "1[hooks]"}}
  - {call: typeorm.BeforeInsert, set: {"@hook": self}}
  - call: &saves
      - mongoose.Model{,.create}
      - "{mongoose.Query,sequelize.<row>}.{[]=,set}"
      - sequelize.Model{,.create,.build,.update,.upsert,.set}
      - sequelize.<row>.update
      - typeorm.Repository.{save,insert,update}
    unless: &hooked {"@hook": {given: true}}
    sink: {storage: "*"}
  - {call: *saves, when: *hooked, sink: {storage: "*"}, only: [remote, local, library]}
  - call: [builtins.Object.assign, "lodash{.,/}{assign,extend,merge}"]
    when: {0: {is: [mongoose.Query, sequelize.<row>]}}
    sink: {mass-assignment: "1[top]"}
    needs: structured
  # A person is found by name or address in order to log in, or to be shown.
  - call: ["{mongo.Documents,*}.findOne", "typeorm.Repository.{findOne,findOneBy}", "sequelize.Model.{find,findOne}"]
    unless: {"0[email]": &given {given: true}, "0[username]": *given, "0[where][email]": *given, "0[where][username]": *given}
    sink: {idor: 0}
    about: self#fields[any key]
