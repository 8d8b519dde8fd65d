/** The model’s server, and the way to it. */
export const MODEL_SENTENCES = {
  '{*} (retry {} of {})': '{1} (재시도 {2}/{3})',
  '{*} Going on with {}.': '{1} {2} 모델로 계속합니다.',
  'It said: {*}': '서버의 응답: {1}',
  '{} (HTTP {}).': '{1} (HTTP {2}).',
  'The server refused the API key': '서버가 API 키를 거부했습니다',
  'The model’s server is busy or failing': '모델 서버가 바쁘거나 오류를 내고 있습니다',
  'The conversation does not fit the model’s context': '대화가 모델의 컨텍스트에 다 들어가지 않습니다',
  'The server has no tool calling for this model': '서버가 이 모델의 도구 호출을 지원하지 않습니다',
  'The server refused the request': '서버가 요청을 거부했습니다',
  'Check the key in the model’s settings.': '모델 설정에서 키를 확인하세요.',
  'Check the address and the model’s name in its settings.': '모델 설정에서 주소와 모델 이름을 확인하세요.',
  'Check the address in the model’s settings.': '모델 설정에서 주소를 확인하세요.',
  'Could not reach {}: {*}': '{1} 서버에 연결하지 못했습니다: {2}',
  'Failed to fetch': '서버가 꺼져 있거나 브라우저의 요청을 받지 않습니다',
  'The connection was lost in mid-reply: {*}': '응답을 받는 도중 연결이 끊겼습니다: {1}',
  'The server sent nothing for {} s.': '서버가 {1}초 동안 아무것도 보내지 않았습니다.',
  'The exchange with the model failed: {*}': '모델과 통신하지 못했습니다: {1}',
  'The reply broke off before its end.': '응답이 끝나기 전에 끊겼습니다.',
  'The server’s content filter stopped the reply.': '서버의 콘텐츠 필터가 응답을 중단했습니다.',
  'Reword the request.': '요청을 다르게 표현해 보세요.',
  'The server’s answer is not a chat reply.': '서버의 응답이 채팅 형식이 아닙니다.',
  'The server gave up on the reply ({}).': '서버가 응답을 포기했습니다({1}).',
  'The server has no tool calling, so tools are now described in the prompt.':
    '서버가 도구 호출을 지원하지 않아, 이제부터 도구를 프롬프트로 설명합니다.',
  'The server counted {} tokens of a prompt of about {}, so it seems to cut prompts short.':
    '약 {2} 토큰인 프롬프트를 서버는 {1} 토큰으로 셌습니다. 프롬프트가 잘리는 것 같습니다.',
  'Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH), or lower this model’s context size in the settings.':
    '서버의 컨텍스트 길이(Ollama는 OLLAMA_CONTEXT_LENGTH)를 늘리거나, 설정에서 이 모델의 컨텍스트 크기를 줄이세요.',
  'No model is set.': '설정된 모델이 없습니다.',
  'Add one in the settings.': '설정에서 추가하세요.',
  'No model has the id {}.': 'ID가 {1}인 모델이 없습니다.',
  'The request was too long for the model.': '요청이 모델에 비해 너무 깁니다.',
  'The request is too long for the model, even when compacted: {*}':
    '요약한 뒤에도 요청이 모델에 비해 너무 깁니다: {1}',
  'The summary came back empty, so the history was left as it is.': '요약이 비어 있어 대화를 그대로 두었습니다.',
  'The administrator’s policy does not allow {}, the address of model {}.':
    '관리자 정책이 {2} 모델의 주소({1})를 허용하지 않습니다.',
  '{} is not among the addresses that this app may reach.': '{1} 주소는 이 앱이 접속할 수 있는 목록에 없습니다.',
  'See Settings → Network.': '설정 → 네트워크를 확인하세요.',
  '{} answered with a redirect, and none is followed.':
    '{1} 주소가 다른 곳으로 넘기라고 응답했지만, 리디렉션은 따르지 않습니다.',
  'Use the address that it leads to.': '최종 주소를 직접 입력하세요.',
  'The model gave {} empty or unfinished replies in a row.':
    '모델이 비어 있거나 끝나지 않은 응답을 {1}번 연속으로 보냈습니다.',
  'The model made {} unusable calls in a row.': '모델이 쓸 수 없는 호출을 {1}번 연속으로 했습니다.',
  'The model repeated one {} call {} times, with the same result.':
    '모델이 같은 {1} 호출을 {2}번 반복했고 결과도 같았습니다.',
  'That {} call gave the same result before.': '이 {1} 호출은 앞서와 결과가 같습니다.',
  'Use that result, or try another way.': '그 결과를 쓰거나 다른 방법을 시도하세요.',
  'That {} call has now given the same result {} times.': '이 {1} 호출은 {2}번째 같은 결과를 냈습니다.',
  'Once more ends the run: do something else, or say what stops you.':
    '한 번 더 반복하면 실행이 끝납니다. 다른 방법을 쓰거나 막힌 이유를 알려 주세요.',
  'Read the tool name {} as {}.': '도구 이름을 고쳐 읽었습니다: {1} → {2}',
  'Read the argument {} as {}.': '인수 이름을 고쳐 읽었습니다: {1} → {2}',
  'Read a call of {} from the reply’s text.': '응답 본문에서 {1} 호출을 읽어 냈습니다.',
  'Rewrote {} as {}.': '호출을 바꿔 실행했습니다: {1} → {2}',
  'Mended the JSON of the arguments.': '인수의 JSON을 바로잡았습니다.',
  'Decoded arguments that were encoded twice.': '두 번 인코딩된 인수를 풀었습니다.',
  'Left out {}, which was null.': '값이 null인 {1} 인수를 뺐습니다.',
  'There is no tool named {}.': '{1} 도구는 없습니다.',
  'The arguments are not valid.': '인수가 올바르지 않습니다.',
};
