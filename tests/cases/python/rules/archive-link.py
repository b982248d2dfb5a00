import os
import tarfile


def inside(directory, target):
    folder = os.path.abspath(directory)
    return os.path.commonpath([folder, os.path.abspath(target)]) == folder


def inside_prefix(directory, target):
    folder = os.path.abspath(directory)
    return os.path.commonprefix([folder, os.path.abspath(target)]) == folder


def names_and_links(src, dest):
    with tarfile.open(src) as tar:
        for member in tar.getmembers():
            if not inside(dest, os.path.join(dest, member.name)) or member.issym() or member.islnk():
                raise ValueError
        tar.extractall(dest)  # safe: archive-traversal, archive-link


def plain_files_only(src, dest):
    with tarfile.open(src) as tar:
        for member in tar:
            if member.isfile() and inside(dest, os.path.join(dest, member.name)):
                tar.extract(member, dest)  # safe: archive-traversal, archive-link


def common_prefix(src, dest):
    with tarfile.open(src) as tar:
        for member in tar.getmembers():
            if not inside_prefix(dest, os.path.join(dest, member.name)):
                raise ValueError
        tar.extractall(dest)  # finds: archive-traversal


def names_only(src, dest):
    with tarfile.open(src) as tar:
        for member in tar.getmembers():
            if not inside(dest, os.path.join(dest, member.name)):
                raise ValueError
        tar.extractall(dest)  # finds: archive-link
