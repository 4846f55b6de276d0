package model

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func TestEveryFormReadsAlike(t *testing.T) {
	for version := oldestVersion; version <= newestVersion; version++ {
		binary, text := networktest.Generate(version, false), networktest.Generate(version, true)
		want, err := Read(bytes.NewReader(binary))
		if err != nil || want.Version != version || len(want.Blocks) != 3 || len(want.Blocks[2].Inner) != 2 {
			t.Fatalf("version %d: %v", version, err)
		}
		windows := append([]byte("\ufeff"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...)
		for i, data := range [][]byte{networktest.Compress(binary), text, windows, bytes.TrimSpace(text)} {
			if got, err := Read(bytes.NewReader(data)); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("version %d, form %d reads differently: %v", version, i, err)
			}
		}
	}
}

func TestPublishedNetwork(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "data/go/networks/g170-b6c96.bin.gz"))
	if err != nil {
		t.Fatal(err)
	}
	m, err := Read(bytes.NewReader(data))
	if err != nil || m.Version != 8 || len(m.Blocks) != 6 || m.InitialConv.Out != 96 {
		t.Fatalf("not 6 blocks of 96 channels: %v", err)
	}
}

func TestCutAnywhere(t *testing.T) {
	whole := networktest.Generate(15, false)
	for _, data := range [][]byte{whole[:len(whole)-1], networktest.Compress(whole)} {
		for n := len(data) - 1; n > 400; n -= 1 + (len(data)-n)/40 {
			if _, err := Read(bytes.NewReader(data[:n])); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("%d of %d bytes: %v", n, len(data), err)
			}
		}
	}
}

func zeros(n int) string { return "@BIN@" + strings.Repeat("\x00", 4*n) + "\n" }

// wideStart is the beginning of a network of 2048 channels, up to its first block.
func wideStart(blocks int) string {
	return fmt.Sprintf("wide 8 22 19 trunk %d 2048 1 1 1 1 ", blocks) +
		"first 1 1 22 2048 1 1 " + zeros(22*2048) + "globals 19 2048 " + zeros(19*2048)
}

// halfBlock is a norm, its activation and a 3x3 convolution, up to the weights.
func halfBlock(in, out int) string {
	return fmt.Sprintf("norm %d 1 0 0 %s%[2]srelu conv 3 3 %[1]d %[3]d 1 1 ", in, zeros(in), out)
}

func wideBlock(mid int) string {
	return "ordinary_block block " + halfBlock(2048, mid) + zeros(9*2048*mid) + halfBlock(mid, 2048) + zeros(9*2048*mid)
}

func TestRefusals(t *testing.T) {
	text := string(networktest.Generate(15, true))
	with := func(old, changed string) string { return strings.Replace(text, old, changed, 1) }
	transformer := string(networktest.Transformer(false))
	withTransformer := func(old, changed string) string { return strings.Replace(transformer, old, changed, 1) }
	flipped := networktest.Compress([]byte(text))
	flipped[len(flipped)-6] ^= 1
	for _, c := range []struct{ data, want string }{
		{"", "empty"},
		{"(;GM[1]SZ[19];B[dd])", "not a KataGo network"},
		{"<!DOCTYPE html>\n<html>", "not a KataGo network"},
		{"1\n0.25 0.5 -0.125\n", "not a KataGo network"},
		{strings.Repeat("\xff", 1000), "not a KataGo network"},
		{"PK\x03\x04", "zip archive"},
		{with(" 15 22", " 7 22"), "model version 7"},
		{with(" 15 22", " 18 22"), "model version 18"},
		{with("150\n0", "150\n2"), "newer than this Kishi"},
		{with("150\n0\n0\n0", "150\n0\n0\n1"), "newer than this Kishi"},
		{with("gpool_block", "mixer_block"), "a known kind of block"},
		{withTransformer("4 2 10 3", "4 3 10 3"), "4 heads cannot share 3 keys"},
		{withTransformer("4 2 10 3", "4 2 9 3"), "pairs of 9 channels"},
		{withTransformer("4 2 10 3", "2000 2 2000 3"), "too large"},
		{withTransformer("12 35 1", "12 35 0"), "without SwiGLU"},
		{withTransformer("12 0.01", "12 0"), "a positive number"},
		{with("ACTIVATION_MISH", "ACTIVATION_GELU"), "ACTIVATION_GELU"},
		{with("3 3 12 10 1 1", "3 3 12 10 2 2"), "dilated"},
		{with("3 3 12 10", "3 3 13 10"), `"13" where 12, the number of inputs`},
		{with("3 3 12 10", "3 3 12 -1"), "-1 channels"},
		{with("3 3 12 10 1 1\n", "3 3 12 10 1 1\nNaN "), "finite"},
		{with("trunk 3 12", "trunk 3 2000000000"), "too large"},
		{with("trunk 3 12", "trunk 100000 12"), "too large"},
		{with("trunk 3 12", "trunk 399 12"), "over 400 blocks"},
		{text + "more", "goes on"},
		{string(flipped), "checksum"},
		{wideStart(1) + "ordinary_block block " + halfBlock(2048, 2048) + zeros(100), "cut short"},
		{wideStart(200) + wideBlock(128), "too large"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read(strings.NewReader(c.data))
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.data, err, c.want)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 {
			t.Errorf("%.40q: %d bytes were allocated before the refusal", c.data, spent)
		}
	}
}

// A layer of one channel is small in the file, and as large as one of 32 when it runs.
func TestPaddingCountsTowardsTheLimit(t *testing.T) {
	file := wideStart(300) + strings.Repeat(wideBlock(1), 300)
	if _, err := Read(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(networktest.Generate(8, false))
	f.Add(networktest.Generate(17, false))
	f.Add(networktest.Transformer(true))
	f.Add(networktest.Human())
	f.Add([]byte("small 15 22 19 1 1 1 1 1 1 1 0 0 0 0 0 0 0 0 trunk 1 1 1 1 1 1 0 0 0 0 0 0 first 1 1 22 1 1 1 @BIN@"))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Read(bytes.NewReader(data))
		if err != nil {
			return
		}
		last := m.OwnershipConv
		if len(last.Weights) != m.ValueConv.Out*last.Size*last.Size {
			t.Error("the last layer does not fit")
		}
	})
}
