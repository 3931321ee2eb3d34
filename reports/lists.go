package reports

import "slices"

// each converts every element of a list.
func each[From, To any](list []From, convert func(From) To) (converted []To) {
	for _, element := range list {
		converted = append(converted, convert(element))
	}
	return converted
}

// where returns the elements that keep holds for.
func where[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(element T) bool { return !keep(element) })
}

// index maps each element's key to the last element that has it.
func index[K comparable, T any](list []T, key func(T) K) map[K]T {
	indexed := make(map[K]T, len(list))
	for _, element := range list {
		indexed[key(element)] = element
	}
	return indexed
}
