library: sys, argparse and Click

rows:
  - read: sys.{argv,orig_argv,stdin}
    source: local
  - call:
      - argparse.ArgumentParser.{parse_args,parse_known_args,parse_intermixed_args}
      - optparse.OptionParser.parse_args
      - docopt.docopt
      - "{click,typer}.prompt"
      - click.get_text_stream
    source: local
  - read: click.{Context,get_current_context}.{params,args}
    source: local
  - call: getpass.getpass
    source: password
  - call: [sys.exit, "argparse.ArgumentParser.{error,exit}"]
    effect: never-returns
