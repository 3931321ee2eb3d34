package job

import (
	"encoding/json"
	"errors"
	"reflect"

	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

// Screen takes the values of Secrets out of what a job returns, before any format escapes them. Jobs
// mask what they compare, since only they can keep a change visible; this catches whatever they miss.
func (c *Console) Screen(result Result, err error) (Result, error) {
	if err != nil || c.Secrets.Idle() {
		return result, err
	}
	if data := string(result.Data); c.Secrets.Hide(data) != data { // a mask would corrupt it
		return Result{}, errors.New("the result holds the value of a Secret, so it is not written")
	}
	if result.Report == nil {
		return result, nil
	}
	report := screened{report: withStrings(result.Report, c.Secrets.Hide), hide: c.Secrets.Hide}
	result.Report = report
	if s, ok := report.report.(summarizer); ok {
		result.Report = screenedWithSummary{screened: report, summarizer: s}
	}
	return result, nil
}

// screened is a report without Secrets in its exported fields, nor on its page, which may show others.
type screened struct {
	report reports.Report
	hide   func(string) string
}

func (s screened) Page(style reports.Style) page.Page {
	return withStrings(s.report.Page(style), s.hide)
}

func (s screened) MarshalJSON() ([]byte, error) { return json.Marshal(s.report) }

type summarizer interface{ Summary() string }

type screenedWithSummary struct {
	screened
	summarizer
}

// withStrings copies a value, with each string in its exported fields passed through change. A string
// of a named type, such as a status, is ours and stays.
func withStrings[T any](value T, change func(string) string) T {
	changeStrings(reflect.ValueOf(&value).Elem(), change)
	return value
}

// changeStrings replaces whatever v points to by a copy before it changes that.
func changeStrings(v reflect.Value, change func(string) string) {
	changed := func(original reflect.Value) reflect.Value {
		copied := reflect.New(original.Type()).Elem()
		copied.Set(original)
		changeStrings(copied, change)
		return copied
	}
	kind := v.Kind()
	switch {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			changeStrings(v.Field(i), change)
		}
	case !v.CanSet() || v.IsZero():
	case v.Type() == reflect.TypeFor[string]():
		v.SetString(change(v.String()))
	case kind == reflect.Pointer:
		v.Set(changed(v.Elem()).Addr())
	case kind == reflect.Interface:
		v.Set(changed(v.Elem()))
	case kind == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		list := reflect.MakeSlice(v.Type(), 0, v.Len())
		for _, item := range v.Seq2() {
			list = reflect.Append(list, changed(item))
		}
		v.Set(list)
	case kind == reflect.Map:
		entries := reflect.MakeMap(v.Type())
		for key, item := range v.Seq2() {
			entries.SetMapIndex(changed(key), changed(item))
		}
		v.Set(entries)
	}
}
