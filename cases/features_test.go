package cases_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
)

var _ = DescribeTable("the feature that a release lacks",
	func(version string, features []string, name, since string) {
		lacked, lacks := (&cases.Case{Features: features}).FeatureLackedBy(version)
		Expect(lacks).To(Equal(name != ""))
		Expect([]string{lacked.Name, lacked.Since}).To(Equal([]string{name, since}))
	},
	Entry(nil, "v3.8.4", []string{"metadata"}, "metadata", "v3.8.5"),
	Entry(nil, "v3.8.5", []string{"metadata"}, "", ""),
	Entry(nil, "v3.0.2", []string{"patches"}, "patches", "v3.0.3"),
	Entry(nil, "v3.8.9", []string{"openapi"}, "openapi", "v3.8.10"),
	Entry(nil, "v3.8.10", []string{"openapi"}, "", ""),
	Entry(nil, "v3.9.0", []string{"openapi"}, "openapi", "v3.9.3"),
	Entry(nil, "v3.9.2", []string{"openapi"}, "openapi", "v3.9.3"),
	Entry(nil, "v3.9.3", []string{"openapi"}, "", ""),
	Entry(nil, "v2.0.3", []string{"components", "sortOptions", "replicas", "setters"}, "sortOptions", "v5.0.0"),
	Entry(nil, "", []string{"sortOptions"}, "", ""),
)
