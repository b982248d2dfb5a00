rule: archive-link
title: Link in an extracted archive
cwe: 59
severity: medium
sources: [remote]
reaches: the target of a link

what: A tar archive is unpacked after a check of its members' names, but not of its links.
why: One member can be a link to a folder outside, and the next a file that is written through it.
advice: Extract with `filter="data"`, or refuse every member that is not a plain file or a folder.

bad: |
  import os
  import tarfile


  def unpack(upload):
      with tarfile.open(fileobj=upload) as archive:
          for member in archive:
              if not os.path.abspath(os.path.join("/srv/themes", member.name)).startswith("/srv/themes/"):
                  raise ValueError(member.name)
          archive.extractall("/srv/themes")

better: |
  import tarfile


  def unpack(upload):
      with tarfile.open(fileobj=upload) as archive:
          archive.extractall("/srv/themes", filter="data")
