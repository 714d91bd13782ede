package shelf

import (
	"bytes"
	"slices"
	"testing"

	"example.com/polylab/core/input/netfile"
	"example.com/polylab/core/input/netfile/card"
	dense "example.com/polylab/core/network"
)

func realNetwork(steps int) []byte {
	file, _ := netfile.Encode(dense.Perceptron[float32]([]int{2, 3, 1}, dense.Tanh{}), card.Card{Steps: steps})
	return file
}

func TestANetworkIsKeptApartFromTheModels(t *testing.T) {
	first, second := realNetwork(1), realNetwork(2)
	tab := newBrowser(map[string]string{"network/n": string(first)}).open()
	tab.send(KeepNetwork{"n", second}, KeepNetwork{"again", first})
	if got := tab.keys(networkKey); !slices.Equal(got, []string{"network/n", "network/n-2"}) || tab.Names() != nil || tab.Chosen() != "" {
		t.Fatalf("the networks are %v, and the models %v", got, tab.Names())
	}
	tab.send(Keep{"n", []byte("weights"), true}, Delete{"n"}, deleteNetwork{"n"}, PutBack{"n"})
	if tab.Network("n").Size != 0 || tab.Chosen() != "n" {
		t.Error("putting the model back brought the network of its name")
	}
	tab.send(putBackNetwork{"n"}, saveNetwork{"n"})
	if tab.saved.Name != "n.safetensors" || !bytes.Equal(tab.saved.Contents, first) {
		t.Errorf("it saved %s", tab.saved.Name)
	}

	tab.send(SaveAll{})
	other := newBrowser(map[string]string{"network/n": string(second)}).open()
	if err := other.openFile(tab.saved.Contents); err != nil || len(other.keys(networkKey)) != 2 || other.nameUnder(networkKey, first) != "n-2" {
		t.Errorf("the archive gave %v and %v", other.keys(networkKey), err)
	}
}

func TestANetworksFileIsKnownByItsContents(t *testing.T) {
	tab, file := newBrowser(nil).open(), realNetwork(1)
	if err := tab.openFile(file); err != nil || tab.nameUnder(networkKey, file) != "file" || tab.Chosen() != "" {
		t.Errorf("a network gave %v, and your model is %q", err, tab.Chosen())
	}
	if err := tab.openFile(file[:len(file)-1]); err == nil {
		t.Error("one that is cut short was opened")
	}
	foreign := bytes.Replace(file, []byte(card.Format), []byte("another-program"), 1)
	if found, err := Read(bytes.NewReader(foreign), 0); err != nil || !DecodeFound(found.Encode()).Foreign {
		t.Errorf("another program's file gave %v", err)
	}
}
