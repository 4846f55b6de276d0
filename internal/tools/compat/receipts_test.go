package compat

import (
	"os"
	"testing"
)

func TestReceipts(t *testing.T) {
	enter(t, "match")
	must(0, os.WriteFile("match/.match.receipts", []byte("1 06402adf7de8ceb644e3d92e0358e3da\n"), 0o600))
	must(0, os.WriteFile("match/summary.txt", []byte("an earlier summary\n"), 0o600))
	_, _ = try("match --merge -o match") // the other reports may have no receipts
	want(t, string(read("match/summary.txt")), "level1 vs level2")
}
