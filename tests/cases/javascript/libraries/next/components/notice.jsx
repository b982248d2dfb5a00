import React from "react";

export class Notice extends React.Component {
  componentDidMount() {
    this.setState({ html: decodeURIComponent(window.location.hash) });
  }

  render() {
    return <div dangerouslySetInnerHTML={{ __html: this.state.html }} />; // finds: dom-xss
  }
}
