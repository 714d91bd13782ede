package netfile

import (
	"cmp"

	"google.golang.org/protobuf/encoding/protowire"

	"example.com/polylab/internal/fault"
)

// mostRepeats bounds how often a field may stand in a message.
const mostRepeats = 4 * maxWidth

// message is one of protocol buffers. Reading it keeps the first fault in err, which its parts share, and goes on with zeros.
type message struct {
	data []byte
	err  *error
}

func (m message) fail(err error) { *m.err = cmp.Or(*m.err, err) }

func (m message) damaged() { m.fail(fault.Errorf("the ONNX file is damaged or cut short")) }

// fields returns the bytes of each occurrence of a field, less any length before them.
func (m message) fields(number protowire.Number) (found [][]byte) {
	for rest := m.data; len(rest) > 0; {
		n, wire, length := protowire.ConsumeField(rest)
		if length < 0 || len(found) > mostRepeats {
			m.damaged()
			return nil
		}
		_, _, tag := protowire.ConsumeTag(rest)
		data := rest[tag:length]
		if wire == protowire.BytesType {
			data, _ = protowire.ConsumeBytes(data)
		}
		if rest = rest[length:]; n == number {
			found = append(found, data)
		}
	}
	return found
}

func (m message) messages(number protowire.Number) (parts []message) {
	for _, f := range m.fields(number) {
		parts = append(parts, message{f, m.err})
	}
	return parts
}

// message returns the last of a field's, or an empty one.
func (m message) message(number protowire.Number) message {
	if parts := m.messages(number); parts != nil {
		return parts[len(parts)-1]
	}
	return message{nil, m.err}
}

func (m message) text(number protowire.Number) string { return string(m.message(number).data) }

func (m message) texts(number protowire.Number) (texts []string) {
	for _, f := range m.fields(number) {
		texts = append(texts, string(f))
	}
	return texts
}

// floats reads a field of numbers of a fixed size, packed or not.
func (m message) floats(number protowire.Number, e encoding) (values []float64) {
	for _, f := range m.fields(number) {
		values = append(values, e.decode(f)...)
	}
	return values
}

// varints reads a field of varints, packed or not, that hold the bits of an encoding.
func (m message) varints(number protowire.Number, e encoding) (values []float64) {
	for _, f := range m.fields(number) {
		for rest := f; len(rest) > 0; {
			bits, length := protowire.ConsumeVarint(rest)
			if length < 0 || len(values) > maxWeights {
				m.damaged()
				return nil
			}
			values, rest = append(values, e.number(bits)), rest[length:]
		}
	}
	return values
}

// integer returns a field's value, or 0.
func (m message) integer(number protowire.Number) int {
	values := m.varints(number, asInt32)
	if values == nil {
		return 0
	}
	return int(values[len(values)-1])
}
