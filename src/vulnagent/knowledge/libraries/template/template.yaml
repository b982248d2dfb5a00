library: Jinja, Django, Tornado and Mako templates
language: template

rows:
  - call: template.output
    sink: {xss: 0}
  - call: template.output_in_script
    sink: {xss: 0}
    note: it is written into a script as code, where HTML escaping is no defence
  - call: template.output_in_handler
    sink: {xss: 0}
    note: it is written into an event handler, where the browser undoes HTML escaping before running it
  - call: template.output_unquoted
    sink: {xss: 0}
    note: it is written into a tag without quotes, where a space starts a new attribute despite HTML escaping
  - call: template.include
    render: {template: 0, variables: 1, escapes_if: 2}
    flow: none

  - call:
      - template.filters.{e,escape,forceescape,force_escape,escapeseq,xhtml_escape,h}
      - template.filters.{tojson,json_script,json_encode,escapejs,xmlattr}
      - template.filters.{urlencode,url_escape,u}
    flow: whole
    flow_from: 0
    sanitises: xss
  - call:
      - template.filters.{int,float,round,abs,length,len,count,wordcount,range,floatformat,filesizeformat}
      - template.filters.{date,time,timesince,timeuntil,slugify,divisibleby,linkify}
      - template.filters.{url_for,url,reverse_url,static_url,static}
    flow: part
    sanitises: xss
  - call: template.filters.{yesno,pluralize,csrf_token,xsrf_form_html}
    flow: none

  # Stripping tags leaves quotes and unfinished tags behind, so it is no sanitiser.
  - call:
      - template.filters.{safe,safeseq,Markup,n,string,str,trim,lower,upper,title,capitalize,capfirst}
      - template.filters.{list,sort,reverse,dictsort,unique,center,indent,wordwrap}
    flow: whole
    flow_from: 0
  - call:
      - template.filters.{first,last,random,slice,cut,striptags,linebreaks,linebreaksbr}
      - template.filters.{truncate,truncatechars,truncatewords,truncatechars_html,truncatewords_html}
    flow: part
    flow_from: 0
  - call: template.filters.{default,d,default_if_none,add,join,replace,format}
    flow: whole

  - read:
      - template.request.{args,form,values,headers,data,json,files,view_args,query_string,referrer,user_agent}
      - template.request.{path,full_path,url,base_url,path_info,body,GET,POST,FILES,META}
      - template.request.{query_params,path_params,query,uri,arguments}
    source: remote
  - read: template.request.{cookies,COOKIES}
    source: remote
    marks: cookie
  - call: template.handler.{get_argument,get_arguments,get_query_argument,get_body_argument}
    source: remote
  - call: template.handler.get_cookie
    source: remote
    marks: cookie
  - read: template.config.SECRET_KEY
    source: secret
  - call: template.autoescape
    flow: whole
    sanitises: xss
    note: the template escapes it
