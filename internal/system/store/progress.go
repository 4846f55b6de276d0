package store

// progressSchema is a part of version 3 of games.db.
const progressSchema = ``
