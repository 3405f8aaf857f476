// Command image compiles the proto files under a folder into a descriptor set
// on standard output, for buf to lint and generate from.
//
// Imports of Google's API files resolve to the descriptors inside their Go
// packages, so the build needs neither a copy of them nor a schema registry.
package main

import (
	"context"
	"io/fs"
	"log"
	"os"

	_ "cloud.google.com/go/longrunning/autogen/longrunningpb"
	"github.com/bufbuild/protocompile"
	_ "google.golang.org/genproto/googleapis/api/annotations"
	_ "google.golang.org/genproto/googleapis/api/httpbody"
	_ "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: image FOLDER")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(root string) error {
	paths, err := fs.Glob(os.DirFS(root), "*/*/*.proto")
	if err != nil {
		return err
	}
	linked := protocompile.ResolverFunc(func(path string) (protocompile.SearchResult, error) {
		file, err := protoregistry.GlobalFiles.FindFileByPath(path)
		return protocompile.SearchResult{Desc: file}, err
	})
	compiler := protocompile.Compiler{
		Resolver: protocompile.WithStandardImports(protocompile.CompositeResolver{
			&protocompile.SourceResolver{ImportPaths: []string{root}}, linked,
		}),
		SourceInfoMode: protocompile.SourceInfoStandard,
	}
	files, err := compiler.Compile(context.Background(), paths...)
	if err != nil {
		return err
	}

	var set descriptorpb.FileDescriptorSet
	added := map[string]bool{}
	var add func(protoreflect.FileDescriptor)
	add = func(file protoreflect.FileDescriptor) {
		if added[file.Path()] {
			return
		}
		added[file.Path()] = true
		for i := range file.Imports().Len() {
			add(file.Imports().Get(i))
		}
		descriptor := protodesc.ToFileDescriptorProto(file)
		if descriptor.SourceCodeInfo == nil {
			descriptor.SourceCodeInfo = new(descriptorpb.SourceCodeInfo) // the OpenAPI plugin warns without it
		}
		set.File = append(set.File, descriptor)
	}
	for _, file := range files {
		add(file)
	}
	encoded, err := proto.Marshal(&set)
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(encoded)
	return err
}
