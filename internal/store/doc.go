// Package store keeps a model folder: immutable stages of memory-mapped arrays,
// and one manifest that says which of them make up the published model.
//
// The folder:
//
//	.triplescore              marks the folder as ours; a writer holds a lock on it
//	manifest.json             magic, format version, and each stage's folder and digest
//	stages/NAME-KEY/          one stage; KEY hashes its Spec
//	    stage.json            size and digest of each array; its own hash is the stage's digest
//	    ARRAY                 the elements, little-endian, followed by one CRC-32C
//	                          (4 bytes, little-endian) for each 8 KiB of them
//
// An array's digest is the XXH3-128 of its checksums, so the manifest vouches for
// every byte. Blocks are checked when they are first read, which keeps a query's cost
// independent of the model's size. A failed check panics with a *DamageError: each
// entry point that reads stages defers Guard.
//
// An archive is one ZIP file of a manifest and its stages. It is read into memory whole.
//
// Stages and the manifest are written aside and renamed, so a kill leaves either
// the old state or the new one.
package store
