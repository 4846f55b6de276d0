package store

// reviewSchema is a part of version 3 of games.db.
const reviewSchema = ``
