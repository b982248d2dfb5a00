library: shutil

rows:
  - call: shutil.{copy,copy2,copyfile,copytree,copymode,copystat,move}
    sink: {path-traversal: [0|src, 1|dst]}
    roles: [opens, writes]
  - call: shutil.{rmtree,chown}
    sink: {path-traversal: 0|path}
    roles: [opens, writes]
  - call: shutil.make_archive
    sink: {path-traversal: [0|base_name, 2|root_dir, 3|base_dir]}
  - call: shutil.unpack_archive
    sink: {path-traversal: 1|extract_dir}
  - call: shutil.unpack_archive
    unless: {filter: [data, tar], 2|format: zip, 0|filename: {matches: '\.zip$'}}
    misuse: archive-traversal
    note: a member of a tar archive can be written outside the folder
