import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../agent/failure.ts';
import { translate } from '../i18n/language.ts';
import { Button } from './button.tsx';
import { EmptyState } from './empty-state.tsx';
import { Eventually } from './eventually.tsx';
import { messages } from './messages.ts';

interface BoundaryProps {
  fallback?: ReactNode;
  /** Goes around the report of a failure, for a part that has no place of its own on the page. */
  frame?(failure: ReactNode): ReactNode;
  children: ReactNode;
}

/** Holds a part that may be loaded lazily, and keeps its failure from the rest of the screen. */
export class Boundary extends Component<BoundaryProps, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error: messageOf(error) });

  override render() {
    if (this.state.error === undefined)
      return <Eventually fallback={this.props.fallback}>{this.props.children}</Eventually>;
    const t = translate(messages);
    const actions = (
      <div className="row">
        <Button onClick={() => this.setState({ error: undefined })}>{t.tryAgain}</Button>
        <Button onClick={() => location.reload()}>{t.reload}</Button>
      </div>
    );
    const failure = (
      <EmptyState icon={CircleAlert} title={t.crashed} action={actions}>
        <p role="alert">{t.crashedAdvice}</p>
        <code>{this.state.error}</code>
      </EmptyState>
    );
    return this.props.frame?.(failure) ?? failure;
  }
}
