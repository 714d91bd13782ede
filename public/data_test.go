//go:build !js

package public_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/public"
)

func TestShardsHoldThePublishedFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	// The SHA-256 of the published files, after gunzip.
	for _, c := range []struct {
		data           string
		split          dataset.Split
		images, labels string
	}{
		{"mnist", dataset.Train, "ba891046e6505d7aadcbbe25680a0738ad16aec93bde7f9b65e87a2fc25776db", "65a50cbbf4e906d70832878ad85ccda5333a97f0f4c3dd2ef09a8a9eef7101c5"},
		{"mnist", dataset.Test, "0fa7898d509279e482958e8ce81c8e77db3f2f8254e26661ceb7762c4d494ce7", "ff7bcfd416de33731a308c3f266cc351222c34898ecbeaf847f06e48f7ec33f2"},
		{"fashion", dataset.Train, "c59f468a2f672dc815687fe0f83887768d799fd8a3f3276145d20f83aa44d888", "bad3541b69d912435c50bb6ba87bec294ff4f6a2e1246121d8633921760443d9"},
		{"fashion", dataset.Test, "5b4141f0afbad91edebe8549f8fcffe087ea10ca49f1dbef5c9a5cd8815ce37b", "0402a96d92fd2663957122ceb108a494c5af83dab82d92729df917d7dec38c34"},
	} {
		stored, err := public.Images(c.data, c.split, c.split.Len())
		if err != nil {
			t.Fatal(err)
		}
		order := make([]int, stored.Len())
		for i := range order {
			order[c.split.Original(i)] = i
		}
		original, images, labels := stored.Pick(order), sha256.New(), sha256.New()
		if err := errors.Join(dataset.WriteIDXImages(images, original), dataset.WriteIDXLabels(labels, original)); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%x %x", images.Sum(nil), labels.Sum(nil)); got != c.images+" "+c.labels {
			t.Errorf("%s %s has the checksums %s", c.data, c.split.Name, got)
		}
	}
}

func TestShardsMatchTheirChecksums(t *testing.T) {
	list, err := os.ReadFile("data/SHA256SUMS")
	if err != nil {
		t.Fatal(err)
	}
	for _, data := range dataset.Sources {
		for _, split := range []dataset.Split{data.Train(), data.Test()} {
			for _, asset := range split.Assets(split.Len()) {
				packed, err := os.ReadFile(asset + ".pack")
				line := fmt.Appendf(nil, "%x  %s.pack\n", sha256.Sum256(packed), strings.TrimPrefix(asset, "data/"))
				if err != nil || !bytes.Contains(list, line) {
					t.Errorf("%s is not the file that SHA256SUMS lists (%v)", asset, err)
				}
			}
		}
	}
}

func TestAnUnknownDataSetIsAnError(t *testing.T) {
	if _, err := public.Images("kmnist", dataset.Train, 1); err == nil || !strings.Contains(err.Error(), "mnist, fashion") {
		t.Errorf("got %v", err)
	}
}

func TestUnknownAssetsDoNotExist(t *testing.T) {
	for _, asset := range []string{"data/emnist-test-00", "models/none", "none"} {
		if _, err := public.Open(asset); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", asset, err)
		}
	}
}
