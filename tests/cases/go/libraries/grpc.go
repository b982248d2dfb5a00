package main

import (
	"context"
	"os"

	pb "example.org/gen/pb"
)

type files struct {
	pb.UnimplementedFilesServer
}

func (f *files) Read(ctx context.Context, request *pb.ReadRequest) (*pb.ReadReply, error) {
	os.Open(request.GetPath()) // finds: path-traversal
	return nil, nil
}

type client struct{}

func (c *client) Read(ctx context.Context, request *pb.ReadRequest) (*pb.ReadReply, error) {
	os.Open(request.GetPath()) // safe: path-traversal
	return nil, nil
}
