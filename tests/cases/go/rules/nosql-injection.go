package main

import (
	"encoding/json"
	"net/http"

	"go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/mongo"
)

type login struct {
	Name  string
	Query map[string]any
}

func find(users *mongo.Collection) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body login
		json.NewDecoder(r.Body).Decode(&body)
		users.FindOne(r.Context(), body.Query)                // finds: nosql-injection
		users.FindOne(r.Context(), bson.M{"name": body.Name}) // safe: nosql-injection

		var loose map[string]any
		json.NewDecoder(r.Body).Decode(&loose)
		users.Find(r.Context(), bson.M{"name": loose["name"]})          // finds: nosql-injection
		users.Find(r.Context(), bson.M{"name": loose["name"].(string)}) // safe: nosql-injection

		name := r.FormValue("name")
		users.Find(r.Context(), bson.M{"$where": "this.name == '" + name + "'"}) // finds: nosql-injection
		users.Find(r.Context(), bson.M{"name": name})                            // safe: nosql-injection
	}
}
