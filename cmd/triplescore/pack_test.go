package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestPackAsksToTrainFormat1Again(t *testing.T) {
	_, log, err := try("pack", "--model", "testdata/format1/model.zip", "-o", filepath.Join(t.TempDir(), "pack"))
	if err == nil || !strings.Contains(log, "train it again") {
		t.Errorf("got %v: %s", err, log)
	}
}
