package table

import "slices"

// Result is what a study, or one of its tasks, has computed.
type Result struct {
	Tables []*Table
	// Blobs holds what is no table, such as pixels, raw scores or a model file.
	Blobs map[string][]byte
}

// Of returns a result of some tables.
func Of(tables ...*Table) Result { return Result{Tables: tables} }

// With returns r with one more blob. It may change r's own map.
func (r Result) With(name string, blob []byte) Result {
	if r.Blobs == nil {
		r.Blobs = map[string][]byte{}
	}
	r.Blobs[name] = blob
	return r
}

// Table returns the table of that name, or nil.
func (r Result) Table(name string) *Table {
	if i := slices.IndexFunc(r.Tables, func(t *Table) bool { return t.Name == name }); i >= 0 {
		return r.Tables[i]
	}
	return nil
}

// Append adds copies of part's rows to r's tables of the same names. Its blobs replace r's.
func (r *Result) Append(part Result) {
	for _, from := range part.Tables {
		to := r.Table(from.Name)
		if to == nil {
			to = &Table{Name: from.Name, Columns: make([]Column, len(from.Columns))}
			r.Tables = append(r.Tables, to)
		}
		for i, c := range from.Columns {
			old := to.Columns[i]
			to.Columns[i] = Column{c.Name, append(old.Numbers, c.Numbers...), append(old.Texts, c.Texts...)}
		}
	}
	for name, blob := range part.Blobs {
		*r = r.With(name, blob)
	}
}
