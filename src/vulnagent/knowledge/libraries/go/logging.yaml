library: log, slog, Logrus, zap, zerolog, glog and klog
language: go

aliases:
  log.Logger: log
  log/slog: slog
  golang.org/x/exp/slog: slog
  slog.Logger: log
  github.com/{sirupsen,Sirupsen}/logrus: log
  log.{Entry,FieldLogger}: log
  go.uber.org/zap: zap
  zap.{Logger,SugaredLogger}: log
  github.com/rs/zerolog/log: zerolog
  github.com/rs/zerolog: zerolog
  zerolog.{Logger,Event}: zerolog
  "{github.com/golang/glog,k8s.io/klog,k8s.io/klog/v2,github.com/labstack/gommon/log}": log

rows:
  - call: ["{log,slog}.{New,Default}", "log.{Sugar,Named,V,WithError,WithContext}", "zap.{L,S,New,NewProduction,NewDevelopment}"]
    returns: log.Logger
    flow: none
  - {call: "{log,slog}.{With,WithField,WithFields}", sink: {log: "*"}, returns: log.Logger}
  - call: "{log,slog}.{Print,Trace,Debug,Info,Warn,Warning,Error,Fatal,Panic,Log}{,f,ln,w,Context}"
    sink: {log: "*"}
  - {call: "log.{Fatal,Panic}{,f,ln,w}", effect: never-returns}
  - {call: "*.{Printf,Debugf,Infof,Warnf,Warningf}", sink: {log: "*"}}
  - {call: "{slog,zap}.{Int,Int64,Uint64,Bool,Duration,Time}", flow: none}
  - {call: "{slog,zap}.{String,Any}", flow: whole, flow_from: 1}
  - {call: "zerolog.{New,With,Logger,Trace,Debug,Info,Warn,Error,Fatal,Err,Int,Bool}", returns: zerolog.Event, flow: none}
  - {call: "zerolog.{Str,Interface,Any,Msg,Msgf,Print,Printf}", sink: {log: "*"}, returns: zerolog.Event}
  - {call: runtime/debug.Stack, source: error, marks: trace}
