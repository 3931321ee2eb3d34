package corpus

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("holds every case of the first release, as it was or with its old text in released/", func() {
	c, err := Embedded()
	Expect(err).NotTo(HaveOccurred())
	Expect(releasedDigests()).To(HaveLen(1034))
	for id, digest := range releasedDigests() {
		current, err := c.Find(id)
		Expect(err).NotTo(HaveOccurred())
		if current.Digest() != digest {
			Expect(releasedCase(current)).To(HaveField("Digest()", digest), "copy %s of commit 78cf1fc to released/", current.Path)
		}
	}
})
