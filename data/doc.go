// Package data finds and reads the files of a data folder, as people really save
// them, and matches the names in them.
//
// One reader, TableReader, serves knowledge bases, judgments, votes, run files, value
// lists and aliases, and AppendRow writes what it reads back. The large inputs have
// sub-packages: corpus for text and facts for the graph. Errors in a file are of type *Error.
package data
