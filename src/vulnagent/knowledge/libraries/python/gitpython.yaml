library: GitPython

aliases:
  git.repo.Repo: git.Repo
  git.cmd.Git: git.Git

rows:
  - {call: "git.Repo{,.init,.clone_from}", returns: git.Repo, flow: none}
  - {read: git.Repo.git, returns: git.Git, flow: none}
  # Each method runs the command of that name, and passes its positional arguments as they are.
  - call: git.Git.{archive,checkout,clone,diff,fetch,grep,log,ls_remote,pull,push,show}
    sink: {argument-injection: 0+}
    about: 0+
    unless: {0: "--", 1: "--"}
