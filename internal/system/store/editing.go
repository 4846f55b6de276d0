package store

// editingSchema is a part of version 3 of games.db.
const editingSchema = ``
