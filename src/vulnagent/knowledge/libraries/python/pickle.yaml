library: pickle and its kin

aliases:
  "{cPickle,_pickle,dill,cloudpickle}": pickle

rows:
  - call:
      - pickle.{load,loads,Unpickler}
      - marshal.{load,loads}
      - jsonpickle.{decode,loads,unpickler.decode}
      - joblib.load
      - pandas.read_pickle
    sink: {unsafe-deserialization: 0|data|file|string|filename|filepath_or_buffer}
  - call: shelve.open
    sink: {unsafe-deserialization: 0|filename}
  - call: torch.load
    unless: {weights_only: true}
    sink: {unsafe-deserialization: 0|f}
  - call: numpy.load
    when: {2|allow_pickle: true}
    sink: {unsafe-deserialization: 0|file}
  - call: [pickle.dumps, marshal.dumps, jsonpickle.encode]
    flow: whole
    sanitises: unsafe-deserialization
