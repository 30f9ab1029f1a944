package mesh

import (
	"cmp"
	"strings"
)

// objectName names a Kubernetes object. The namespace is often left to the tool that applies it.
type objectName struct{ namespace, name string }

// nameOf reads an object's metadata, or a reference to an object from the given namespace.
func nameOf(v value, namespace string) objectName {
	return objectName{cmp.Or(v.field("namespace").text(), namespace), v.field("name").text()}
}

func (n objectName) String() string { return strings.TrimPrefix(n.namespace+"/"+n.name, "/") }

// host returns the DNS name of the Service of this name.
func (n objectName) host() string {
	if n.namespace == "" {
		return n.name
	}
	return n.name + "." + n.namespace + ".svc.cluster.local"
}
