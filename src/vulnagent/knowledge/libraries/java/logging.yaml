library: SLF4J, Log4j and java.util.logging
language: java

aliases:
  org.apache.{log4j.Logger,logging.log4j.Logger,commons.logging.Log}: org.slf4j.Logger
  "{java.util.logging,org.jboss.logging}.Logger": org.slf4j.Logger

rows:
  - call:
      - org.slf4j.{LoggerFactory,Logger}.getLogger
      - org.apache.{log4j,logging.log4j}.LogManager.getLogger
      - org.apache.commons.logging.LogFactory.getLog
    returns: org.slf4j.Logger
    flow: none
  - call: org.slf4j.Logger.{trace,debug,info,warn,warning,error,fatal,severe,fine,finer,finest,config,log}
    sink: {log: "*"}
  - {read: "java.lang.System.{out,err}", returns: java.lang.<console>}
  - {call: "java.lang.<console>.{print,println,printf,format}", sink: {log: "*"}}
