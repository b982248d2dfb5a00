library: WordPress
language: php

aliases:
  builtins.{,$GLOBALS.}$wpdb: php.wpdb

styles:
  wordpress: {}
  wordpress-content:
    responds: builtins.<echo>
  wordpress-shortcode:
    leading: [input, input]
    responds: builtins.<echo>
  wordpress-rest:
    leading: php.wp_rest_request

settings:
  - names: [WP_DEBUG, WP_DEBUG_DISPLAY]
    value: true
    misuse: debug-mode
    note: debug mode is on

rows:
  - call: builtins.add_action
    when: {0: &request {matches: "^(wp_ajax_|admin_post_|admin_action_)"}}
    route: {style: wordpress, path: 0, handler: 1}
  - call: builtins.add_filter
    when: {0: &printed {matches: "^(the_(content|title|excerpt)|comment_text|widget_(text|title)|login_message|admin_footer_text)$"}}
    route: {style: wordpress-content, handler: 1, hook: true}
  - call: builtins.{add_action,add_filter}
    unless: {0: *request, "0|hook_name": *printed}
    route: {style: wordpress, handler: 1, hook: true}
  - {call: builtins.add_shortcode, route: {style: wordpress-shortcode, path: 0, handler: 1}}
  - call: builtins.add_{menu,options,management,theme,plugins,users,dashboard,posts,pages,media,comments}_page
    route: {style: wordpress, handler: 4, hook: true}
  - {call: builtins.add_submenu_page, route: {style: wordpress, handler: 5, hook: true}}
  - {call: builtins.register_rest_route, route: {style: wordpress-rest, path: 1, handler: "2[callback]", methods: "2[methods]", guards: "2[permission_callback]"}}
  - {call: builtins.register_rest_route, route: {style: wordpress-rest, path: 1, handler: "2[0][callback]", guards: "2[0][permission_callback]"}}
  - {call: builtins.register_rest_route, route: {style: wordpress-rest, path: 1, handler: "2[1][callback]", guards: "2[1][permission_callback]"}}
  - {call: "builtins.apply_filters{,_deprecated}", effect: first, flow_from: 1}
  - {call: "builtins.{do_action,remove_action,remove_filter,has_action,has_filter}", flow: none}
  - {call: builtins.shortcode_atts, effect: merge, flow_from: [0, 1], sanitises: mass-assignment, note: only the named keys are kept}
  - {call: builtins.wp_parse_args, effect: merge, flow_from: [1, 0]}

  - call: php.wp_rest_request.{[],get_param,get_body,get_header,get_headers}
    source: remote
  - {call: "php.wp_rest_request.get_{,json_,body_,query_,url_}params", source: remote}
  - {call: php.wp_rest_request.get_file_params, returns: builtins.$_FILES}
  - {call: "builtins.{get_query_var,wp_get_raw_referer}", source: remote}
  - {call: builtins.get_search_query, when: {0: false}, source: remote}
  # With no address of their own, these start from the one that was requested.
  - {call: builtins.add_query_arg, when: {0: {is: str}}, unless: {2: {given: true}}, source: remote, sanitises: open-redirect}
  - call: builtins.{add_query_arg,remove_query_arg}
    unless: {1: {given: true}}
    source: remote
    sanitises: open-redirect
  - {call: "builtins.{add_query_arg,remove_query_arg}", flow: part, flow_from: 1+}
  - {call: builtins.add_query_arg, when: {2: {given: true}}, flow: part, flow_from: 2}
  - {call: "builtins.{get_option,get_site_option,get_post_meta,get_user_meta,get_term_meta,get_transient}", flow: none}
  - call: builtins.{get_option,get_site_option}
    source: stored
    entry: 0
  - {call: "builtins.{update,add}_{,site_}option", sink: {storage: 1}, entry: 0, roles: writes}
  - {call: "builtins.get_{post,user,term,comment}_meta", source: stored, entry: 1}
  - {call: "builtins.{update,add}_{post,user,term,comment}_meta", sink: {storage: 2}, entry: 1, roles: writes}
  - call: builtins.{update_option,update_site_option}
    sink: {mass-assignment: 0}
    without: prefixed
    note: it names the option that is set
  - call: builtins.{wp_insert_post,wp_update_post,wp_delete_post,wp_insert_user,wp_update_user,wp_delete_user,delete_option}
    roles: writes
    flow: none
  - call:
      - builtins.{get_post,get_posts,get_the_title,get_permalink,get_userdata,get_user_by,get_term,get_terms,get_term_by}
      - builtins.{wp_get_attachment_url,wp_create_nonce,wp_hash,wp_hash_password,checked,selected,disabled,is_wp_error}
      - php.{wp_query,wp_user_query}
    flow: none

  - {call: "builtins.{current_user_can,user_can,is_super_admin}", roles: authorises, flow: none}
  - {call: "builtins.{is_user_logged_in,auth_redirect,check_ajax_referer,check_admin_referer}", roles: authenticates, flow: none}
  - {call: "builtins.{wp_verify_nonce,wp_check_password}", roles: verifies, flow: none}
  - {call: "builtins.{wp_get_current_user,get_current_user_id}", source: identity}

  - call: &run php.wpdb.{query,get_results,get_row,get_var,get_col}
    sink: {sql-injection: 0}
    source: stored
  - {call: *run, when: {0: {matches: '(?i)^\W*(insert|update|delete|replace)\b'}}, roles: writes}
  # The values are quoted; the statement around them is not.
  - {call: php.wpdb.prepare, effect: first}
  - {call: "php.wpdb.{insert,replace,update,delete}", sink: {sql-injection: 0, storage: 1}, roles: writes}
  - {call: [php.wpdb.esc_like, builtins.like_escape], flow: whole, flow_from: 0}
  - {read: php.wpdb.$last_error, source: error}
  - call: [builtins.esc_sql, "php.wpdb.{_real_escape,_escape,escape}"]
    flow: whole
    flow_from: 0
    sanitises: sql-injection
    marks: sql-escaped

  - call: builtins.{esc_html,esc_attr,esc_textarea,esc_xml,esc_html__,esc_attr__,esc_html_x,esc_attr_x,_wp_specialchars}
    flow: whole
    flow_from: 0
    sanitises: xss
    marks: html-escaped
  - {call: "builtins.{esc_html,esc_attr}", sanitises: sql-injection, marks: sql-escaped}
  - {call: "builtins.{esc_url,esc_url_raw,sanitize_url,esc_js,wp_json_encode,tag_escape}", flow: whole, flow_from: 0, sanitises: xss}
  # These take out tags and leave quotes.
  - call: builtins.{sanitize_text_field,sanitize_textarea_field,wp_strip_all_tags}
    flow: whole
    flow_from: 0
    sanitises: xss
    marks: [html-escaped, tags-escaped]
  - {call: "builtins.wp_{kses,kses_post,kses_data,kses_post_deep,filter_kses,filter_post_kses}", flow: whole, flow_from: 0, sanitises: xss, marks: tags-escaped}
  - call:
      - builtins.{absint,sanitize_key,sanitize_title,sanitize_title_with_dashes,sanitize_html_class,sanitize_hex_color}
      - builtins.{sanitize_sql_orderby,sanitize_mime_type,wp_parse_id_list,rest_sanitize_boolean,wp_validate_boolean}
    flow: part
    flow_from: 0
    sanitises: all
  - call: builtins.sanitize_file_name
    flow: whole
    sanitises: [path-traversal, xss, sql-injection, header-injection]
  - {call: "builtins.{sanitize_email,sanitize_user}", flow: whole, flow_from: 0, sanitises: [xss, header-injection]}
  - {call: builtins.wp_basename, flow: part, flow_from: 0, sanitises: path-traversal}
  - {call: builtins.wp_unique_filename, flow: whole, flow_from: 1, sanitises: path-traversal}
  - {call: builtins.validate_file, guard: {passes: false, clears: path-traversal}}
  - {call: "builtins.{wp_check_filetype,wp_check_filetype_and_ext,wp_handle_upload,media_handle_upload}", flow: none}
  - {call: builtins.map_deep, callback: {function: 1, arguments: 0}}
  - {call: "builtins.{wp_unslash,stripslashes_deep,urldecode_deep,wp_specialchars_decode}", flow: whole, flow_from: 0, marks: decoded}
  - call: builtins.{trailingslashit,untrailingslashit,wp_normalize_path,wpautop,wp_slash,maybe_serialize,do_shortcode}
    flow: whole
    flow_from: 0
  - call: builtins.{admin_url,home_url,site_url,network_admin_url,plugins_url,rest_url}
    flow: whole
    flow_from: 0
    sanitises: [open-redirect, ssrf]
  - {call: builtins.wp_nonce_url, flow: whole, flow_from: 0, sanitises: xss}

  - {call: "builtins.{__,_x,esc_html__,esc_attr__,esc_html_x,esc_attr_x}", effect: first}
  - {call: "builtins.{_e,_ex}", sink: {xss: 0}}
  - {call: "builtins.{esc_html_e,esc_attr_e}", flow: none}
  - {call: builtins.wp_die, sink: {xss: "0[top]"}, roles: rejects}
  - {call: "builtins.wp_send_json{,_success,_error}", sink: {response: 0}}
  - {call: "builtins.wp_{die,send_json,send_json_success,send_json_error}", effect: never-returns}
  - {call: [builtins.rest_ensure_response, php.wp_rest_response], sink: {response: 0}}
  - {call: builtins.wp_redirect, sink: {open-redirect: 0}}
  - {call: builtins.wp_safe_redirect, flow: none}
  - {call: builtins.wp_validate_redirect, flow: whole, flow_from: 0, sanitises: open-redirect}
  - {call: &remote "builtins.wp_remote_{get,post,head,request,fopen}", sink: {ssrf: 0}}
  - call: *remote
    when: {"1[sslverify]": false}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - {call: "builtins.{wp_safe_remote_{get,post,head,request},download_url}", flow: none}
  - {call: builtins.wp_http_validate_url, guard: {clears: ssrf}}
  - {call: builtins.maybe_unserialize, sink: {unsafe-deserialization: 0}, flow: whole}
  - {call: "builtins.{load_template,locate_template,get_template_part}", sink: {file-inclusion: 0}}
  - {call: "builtins.{wp_delete_file,wp_mkdir_p}", sink: {path-traversal: 0}, roles: writes}
  - {call: "builtins.$GLOBALS.$wp_filesystem.{get_contents,put_contents,delete}", sink: {path-traversal: 0}}
  - {call: "builtins.{wp_cache_get,wp_cache_set,set_transient,get_transient,delete_transient}", roles: harmless, flow: none}
